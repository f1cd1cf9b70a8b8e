//! The Generals preset: what Command & Conquer Generals needs on top of the standard classes.
//!
//! That is the dialect of its engine, SAGE, the flags which only its content uses, the [roles](crate::ContentRoles) of its upgrades
//! and powers, and the classes that it makes by combining standard ones.

mod chinook;
mod hack_internet;
mod keywords;
mod names;
mod ropes;
mod sage;
mod worker;

use phalanx_core::prelude::*;

use crate::model::{Boarded, CombatDrop, Evacuate, Hack};

/// Adds the preset to a registry that has the [standard classes](crate::register_standard).
pub fn register(registry: &mut Registry) {
    sage::register(registry);
    keywords::register(registry);
    names::register(registry);
    registry.shown("TransitionDamageFX BoneFXUpdate AnimationSteeringUpdate");
    registry.effect::<ropes::RappelStep>();
    registry.class(class!(chinook::ChinookAIUpdate, obeys Evacuate, CombatDrop));
    registry.class(class!(hack_internet::HackInternetAIUpdate,
        hears hack_internet::StartHackingInside; obeys Hack));
    registry.class(class!(hack_internet::InternetHackContain, hears Boarded));
    registry.class(class!(worker::WorkerAIUpdate));
}
