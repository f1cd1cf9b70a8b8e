//! The objects that a spawner keeps.

use phalanx_core::prelude::*;

/// The part that lists an object's spawns. Some may have died since they were last counted.
#[derive(State, Clone, Default)]
pub(crate) struct Brood(pub(crate) Vec<ObjectId>);

impl Part for Brood {}
