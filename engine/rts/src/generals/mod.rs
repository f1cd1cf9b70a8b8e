//! The Generals preset: what Command & Conquer Generals needs on top of the standard classes.
//!
//! That is the dialect of its engine, SAGE, its archives and [maps](MapFile), the flags which only its content uses, the [roles](crate::ContentRoles) of its upgrades
//! and powers, and the classes that it makes by combining standard ones.

mod archives;
mod chinook;
mod hack_internet;
mod keywords;
mod maps;
mod names;
mod ropes;
mod sage;
mod worker;

use phalanx_core::prelude::*;

pub use self::archives::{exists, find_map, has_map_rules, is_map};
pub use self::maps::{MapFile, MapSummary};
use crate::model::{Boarded, CombatDrop, Evacuate, Hack, status};

/// Adds the preset to a registry that has the [standard classes](crate::register_standard).
pub fn register(registry: &mut Registry) {
    sage::register(registry);
    registry.dialect_mut().packaging(archives::PACKAGING);
    maps::register(registry);
    keywords::register(registry);
    names::register(registry);
    registry.shown("TransitionDamageFX BoneFXUpdate AnimationSteeringUpdate");
    registry.effect::<ropes::RappelStep>();
    registry
        .class(class!(chinook::ChinookAIUpdate, obeys Evacuate, CombatDrop).owning([status::HELD]));
    registry.class(class!(hack_internet::HackInternetAIUpdate,
        hears hack_internet::StartHackingInside; obeys Hack));
    registry.class(class!(hack_internet::InternetHackContain, hears Boarded));
    registry.class(class!(worker::WorkerAIUpdate));
}
