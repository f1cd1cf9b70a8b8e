//! The orders to get into and out of other objects.

use phalanx_core::prelude::*;

use crate::model::powers::Target;

/// The order to go into a container, up to a dock, or down to an airfield.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Enter {
    /// The container, dock or airfield.
    pub target: ObjectId,
}

impl Order for Enter {}

/// The order to let all riders out.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Evacuate;

impl Order for Evacuate {}

/// The order to hover over a place or a building, and let the riders who can rappel down.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct CombatDrop {
    /// The place or the building to hover over.
    pub target: Target,
}

impl Order for CombatDrop {
    const FORMS: &[OrderForm] = &[
        OrderForm::new("CombatDrop", &[OrderArgument::new("at").field("target").variant("Point")]),
        OrderForm::new("CombatDropOn", &[OrderArgument::new("target").variant("Object")]),
    ];
}
