//! The objects that a spawner keeps.

use phalanx_core::prelude::*;

/// The part that lists an object's spawns. Some may have died since they were last counted.
#[derive(State, Clone, Default)]
#[state(name = "Brood")]
pub(crate) struct SpawnList(pub(crate) Vec<ObjectId>);

impl Part for SpawnList {}

/// The facet of a template whose spawns have no free will.
pub(crate) struct CommandsSpawns;

/// The facet that says how many spawns a template keeps.
pub(crate) struct SpawnCount {
    pub(crate) count: u8,
    /// The template of the first.
    pub(crate) first: Option<TemplateId>,
    /// Whether they are replaced.
    pub(crate) is_kept: bool,
}
