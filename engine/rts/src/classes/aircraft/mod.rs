//! Jets near the ground: landing, parking and taking off.
//!
//! In the air, the plain AI and the locomotor fly them. For the rest they are HELD, and
//! `JetAIUpdate` moves them.

mod airfield_requests;
mod airfields;
mod home;
mod jet;
mod jet_orders;
mod landing;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use crate::model::{
    AimedAt, AirfieldAssigned, AirfieldDestroyed, Attack, AttackGround, AttackMove, Enter, Escort,
    FireWeapon, Guard, Hold, Move, Patrol, Rearmed, Stop, status,
};

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<airfield_requests::AirfieldRequest>();
    registry.effect::<airfield_requests::HouseJets>().world_module::<airfield_requests::Homeless>();
    registry.class(class!(jet::JetAIUpdate,
        hears AirfieldAssigned, airfield_requests::LandingAccepted, AirfieldDestroyed, Rearmed, TeamChanged, Death, AimedAt;
        obeys Move, AttackMove, Attack, Guard, Stop, Enter, AttackGround, FireWeapon, Patrol, Escort,
        Hold).owning([status::NO_ATTACK, status::HELD, status::AIRBORNE_TARGET]));
}
