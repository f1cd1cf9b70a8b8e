//! Putting structures up, repairing them, and getting rid of them.

mod dozer;

mod rebuild_hole;
mod selling;
mod site;
mod tech_building;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub(crate) use self::dozer::DozerAIUpdate;
pub(crate) use self::selling::attach_selling;
use crate::model::{Build, BuildLine, MINE_CLEARING, Repair, Sell, WeaponCondition};

pub(crate) fn register(registry: &mut Registry) {
    registry.show(site::show).declare::<WeaponCondition>(MINE_CLEARING);
    registry.effect::<site::PlaceSite>().effect::<site::BuildStep>().effect::<selling::Sale>();
    registry.effect::<selling::Payout>().effect::<site::PlaceLine>();
    registry.effect::<rebuild_hole::Rebuild>();
    registry.class(class!(DozerAIUpdate, hears site::SiteAssigned; obeys Build, BuildLine, Repair));
    registry
        .class(class!(selling::Sellable, obeys Sell).named("Property").owning(site::UNFINISHED));
    registry.class(class!(rebuild_hole::RebuildHoleExposeDie));
    registry.class(class!(rebuild_hole::RebuildHoleBehavior,
        hears rebuild_hole::SetStructure, rebuild_hole::WorkerSpawned));
    registry.class(class!(tech_building::TechBuildingBehavior, hears TeamChanged));
}
