//! SAGE's `.map` files: reading one, and working out the ground and the objects of a match on it.

mod bridges;
mod chunks;
mod compression;
mod file;
mod ground;
mod heights;
mod layout;
mod objects;
mod refpack;
mod sides;
mod water;

use phalanx_content::Repeat;
use phalanx_core::Registry;

pub use self::file::{MapFile, MapSummary};

pub(super) fn register(registry: &mut Registry) {
    registry.dialect_mut().definition(bridges::KEYWORD, Repeat::Patch);
}
