//! Aircraft near the ground: airfields, landing, taking off and dropping troops.
//!
//! In the air, the plain AI and the locomotor fly them. For the rest they are HELD, and these
//! classes move them.

mod chinook;
mod elusive;
mod jet;
mod jet_orders;
mod parking;
mod ropes;
mod sortie;

use crate::Target;
use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub(crate) use self::elusive::astray;
pub(crate) use self::parking::{can_park, park_new};
use crate::weapons::Rearmed;
use crate::{Attack, AttackMove, Enter, Evacuate, Guard, Move, Stop};

/// The order to hover over a place or a building, and let the riders who can rappel down.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct CombatDrop {
    /// Where.
    pub target: Target,
}

impl Order for CombatDrop {
    const FORMS: &[OrderForm] = &[
        OrderForm::new("CombatDrop", &[OrderArgument::new("at").field("target").variant("Point")]),
        OrderForm::new("CombatDropOn", &[OrderArgument::new("target").variant("Object")]),
    ];
}

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<parking::Tower>().effect::<ropes::Lower>();
    registry.class(class!(parking::ParkingPlaceBehavior));
    registry.class(class!(chinook::ChinookAIUpdate, obeys Evacuate, CombatDrop));
    registry.class(class!(jet::JetAIUpdate,
        hears parking::Stationed, parking::Summoned, parking::Razed, Rearmed, TeamChanged, Death;
        obeys Move, AttackMove, Attack, Guard, Stop, Enter));
}
