//! Jets near the ground: landing, parking and taking off.
//!
//! In the air, the plain AI and the locomotor fly them. For the rest they are HELD, and
//! `JetAIUpdate` moves them.

mod airfield_requests;
mod home;
mod jet;
mod jet_orders;
mod landing;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use crate::model::{Attack, AttackMove, Enter, Guard, Move, Razed, Rearmed, Stationed, Stop};

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<airfield_requests::Tower>();
    registry.class(class!(jet::JetAIUpdate,
        hears Stationed, airfield_requests::Summoned, Razed, Rearmed, TeamChanged, Death;
        obeys Move, AttackMove, Attack, Guard, Stop, Enter));
}
