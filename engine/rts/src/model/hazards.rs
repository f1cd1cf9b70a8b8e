//! The messages of fires, mines and planted charges.

use std::collections::BTreeMap;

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

/// The booby trap on each building that has one.
#[derive(State, Clone, Default)]
pub(crate) struct Traps(pub(crate) BTreeMap<ObjectId, ObjectId>);

impl WorldModule<Simulation> for Traps {}

/// Sets a booby trap off.
#[derive(State, Clone)]
pub(crate) struct SpringTrap;
