//! The messages of fires, mines and planted charges.

use phalanx_core::prelude::*;

/// Heard by an object's own modules as it catches fire.
#[derive(State, Clone)]
pub(crate) struct Ignited;

/// A message that removes a mine or a charge.
#[derive(State, Clone)]
#[state(name = "Lift")]
pub(crate) struct RemoveMine;

/// The first message of a charge: what it is planted on.
#[derive(State, Clone, Copy)]
#[state(name = "Stick")]
pub(crate) struct StickTo(pub(crate) ObjectId);
