//! The messages of fires, mines and planted charges.

use phalanx_core::prelude::*;

/// Heard by an object's own modules as it catches fire.
#[derive(State, Clone)]
pub(crate) struct Ignited;

/// A message that removes a mine or a charge.
#[derive(State, Clone)]
pub(crate) struct Lift;

/// The first message of a charge: what it is planted on.
#[derive(State, Clone, Copy)]
pub(crate) struct Stick(pub(crate) ObjectId);
