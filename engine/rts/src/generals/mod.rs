//! The Generals preset: what Command & Conquer Generals needs on top of the standard classes.
//!
//! That is the dialect of its engine, SAGE, its archives and [maps](MapFile), the flags which only its content uses, the [roles](crate::ContentRoles) of its upgrades
//! and powers, and the classes that only it needs.

mod archives;
mod classes;
mod power_targets;

mod keywords;
mod maps;
mod names;

mod sage;

use phalanx_core::prelude::*;

pub use self::archives::{exists, find_map, has_map_rules, is_map};
pub use self::maps::{MapFile, MapSummary};

/// Adds the preset to a registry that has the [standard classes](crate::register_standard).
pub fn register(registry: &mut Registry) {
    sage::register(registry);
    registry.dialect_mut().packaging(archives::PACKAGING);
    maps::register(registry);
    keywords::register(registry);
    names::register(registry);
    classes::register(registry);
}
