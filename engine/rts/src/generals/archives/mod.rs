//! SAGE's `.big` archives, and the installations and mods that are made of them.

mod big;
mod layers;
mod lookup;

pub(super) use self::layers::PACKAGING;
pub(super) use self::lookup::locate;
pub use self::lookup::{exists, find_map, has_map_rules, is_map};
