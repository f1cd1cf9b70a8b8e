//! Pathfinding, in three levels over the map's cells.
//!
//! For each `MovementClass`, a `Layer` says which cells are open. Its nodes are the corners of
//! obstacles and the doors between sectors, and its regions say what is connected. A field holds
//! the ways from the nodes to one cell, and serves everyone who is going there or nearby.

mod blocker;
mod field;
mod finder;
mod formation;
mod layer;
mod patch;
mod places;
mod reach;
mod regions;
mod search;
mod sector;
#[cfg(test)]
mod tests;
mod tile_labels;

use phalanx_core::prelude::*;

pub use self::blocker::obstacle_in_way;
pub(crate) use self::finder::{PathRequest, Pathfinder, RetryPath, WaitForPath};
pub(crate) use self::layer::Layer;
pub use self::places::free_place;
pub(crate) use self::places::{Places, settle_near};
pub use self::reach::{can_reach, nearest_open};
pub(crate) use self::reach::{layer_of, open_spot};
pub(crate) use self::regions::Region;

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<PathRequest>().effect::<WaitForPath>().world_module::<Pathfinder>();
}
