//! Fog of war.

mod grid;
mod sources;
mod survey;
mod visibility;

use phalanx_core::prelude::*;

pub(crate) use self::sources::{ShroudRange, own_range};
pub(crate) use self::visibility::{Explore, Spy};
pub use self::visibility::{Fog, Reveal};

pub(crate) fn register(registry: &mut Registry) {
    registry.facet::<sources::ShroudRanges>().effect::<Reveal>().world_module::<Fog>();
    registry.effect::<Explore>().effect::<Spy>();
}
