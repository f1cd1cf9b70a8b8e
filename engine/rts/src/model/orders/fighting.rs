//! The fighting orders.

use phalanx_core::prelude::*;

/// Go to a place, ignoring enemies.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The place to go to.
    pub to: Vec2,
}

/// Go to a place, fighting the enemies that come in sight.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct AttackMove {
    /// The place to go to.
    pub to: Vec2,
}

/// Attack an object of any team until it is dead, following it if need be.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    /// The object to attack.
    pub target: ObjectId,
}

/// Go to a place and stay near it, fighting the enemies that come in sight.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    /// The place to go to.
    pub at: Vec2,
}

/// Drop the current order and those that are queued.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Stop;

impl Order for Attack {}
impl Order for Stop {}

/// Use only the weapon in one slot from now on, or with `None`, choose freely again.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct SwitchWeapon {
    /// The slot, from 0 for `PRIMARY`.
    pub slot: Option<u8>,
}

impl Order for SwitchWeapon {}
