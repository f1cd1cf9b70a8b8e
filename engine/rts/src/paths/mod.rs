//! Where units can go, and the ways there.
//!
//! For each `MovementClass`, a `Layer` says which cells are open, and holds the tables of
//! `phalanx_nav` for them. A unit that cannot see its goal asks the `Pathfinder`, which answers
//! with a list of waypoints.

mod blocker;
mod cut_off;
mod finder;
mod formation;
mod layer;
mod layers;
mod passability;
mod places;
mod reach;
mod report;
mod request;
mod stranded;
#[cfg(test)]
mod tests;

use phalanx_core::prelude::*;

pub use self::blocker::obstacle_in_way;
pub use self::finder::path_report;
pub(crate) use self::finder::{AskForPath, Pathfinder, WaitForPath};
pub(crate) use self::layer::Layer;
pub use self::layers::prepare_paths;
pub use self::passability::Passability;
pub use self::places::free_place;
pub(crate) use self::places::{Places, settle_near};
pub(crate) use self::reach::layer_of;
pub use self::reach::{can_reach, can_reach_for, nearest_open};
pub use self::report::PathReport;
pub(crate) use self::request::{PathFound, PathRequest};
pub(crate) use self::stranded::RetryPath;

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<AskForPath>().effect::<WaitForPath>().world_module::<Pathfinder>();
}
