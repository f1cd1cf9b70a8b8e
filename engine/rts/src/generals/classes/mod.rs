//! The classes that only Generals needs.

mod assault_transport;
mod battle_plan;
mod chinook;
mod float;
mod hack_internet;
mod hijacker;
mod plan_members;
mod power_completion;
mod ropes;
mod sabotage;
mod self_help;
mod smart_bomb;
mod spy_vision;
mod structure_topple;
mod worker;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use crate::model::{
    Boarded, Casting, CombatDrop, DisabledChanged, DroppedOn, Evacuate, Fired, Hack, Hijacked,
    status,
};

pub(super) fn register(registry: &mut Registry) {
    registry.shown(
        "TransitionDamageFX BoneFXUpdate AnimationSteeringUpdate BoneFXDamage EnemyNearUpdate",
    );
    registry.shown(
        "MissileLauncherBuildingUpdate PreorderCreate ProjectileStreamUpdate RadiusDecalUpdate",
    );
    registry.effect::<ropes::RappelStep>();
    registry
        .class(class!(chinook::ChinookAIUpdate, obeys Evacuate, CombatDrop).owning([status::HELD]));
    registry.class(class!(hack_internet::HackInternetAIUpdate,
        hears hack_internet::StartHackingInside; obeys Hack));
    registry.class(class!(hack_internet::InternetHackContain, hears Boarded));
    registry.class(class!(worker::WorkerAIUpdate));
    registry.effect::<assault_transport::LeadAssault>().effect::<assault_transport::HandOver>();
    registry.class(
        class!(assault_transport::AssaultTransportAIUpdate, hears Fired, Death)
            .owning([status::HOLDING_FIRE]),
    );
    plan_members::register(registry);
    registry.class(class!(battle_plan::BattlePlanUpdate, hears Casting));
    registry.class(class!(float::FloatUpdate));
    registry
        .class(class!(hijacker::HijackerUpdate, hears Hijacked, Spawned))
        .effect::<hijacker::ShareRank>();
    registry
        .class(class!(power_completion::SpecialPowerCompletionDie))
        .event::<power_completion::PowerCompleted>();
    sabotage::register(registry);
    registry.class(class!(self_help::AutoFindHealingUpdate));
    registry.class(class!(self_help::PilotFindVehicleUpdate));
    registry.class(class!(smart_bomb::SmartBombTargetHomingUpdate, hears DroppedOn));
    registry.class(class!(spy_vision::SpyVisionUpdate, hears spy_vision::StartSpying, spy_vision::JamSpying, DisabledChanged, TeamChanged));
    registry.class(class!(spy_vision::SpyVisionSpecialPower));
    registry.class(class!(structure_topple::StructureToppleUpdate));
}
