//! The fighting orders.

use phalanx_core::FormationSlot;
use phalanx_core::prelude::*;

use crate::movement::arrange;

/// Go to a place, ignoring enemies.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The place.
    pub to: Vec2,
}

/// Go to a place, fighting the enemies that come in sight.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct AttackMove {
    /// The place.
    pub to: Vec2,
}

/// Attack an object of any team until it is dead, following it if need be.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Attack {
    /// The object.
    pub target: ObjectId,
}

/// Go to a place and stay near it, fighting the enemies that come in sight.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    /// The place.
    pub at: Vec2,
}

/// Drop the current order and those that are queued.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Stop;

impl Order for Move {
    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<FormationSlot>> {
        arrange(group, self.to, world)
    }
}

impl Order for AttackMove {
    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<FormationSlot>> {
        arrange(group, self.to, world)
    }
}

impl Order for Guard {
    fn arrange(&self, group: &[ObjectId], world: View<'_>) -> Vec<Option<FormationSlot>> {
        arrange(group, self.at, world)
    }
}

impl Order for Attack {}
impl Order for Stop {}
