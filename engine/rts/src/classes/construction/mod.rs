//! Putting structures up, repairing them, and getting rid of them.

mod dozer;
mod placement;
mod rebuild_hole;
mod selling;
mod site;
mod tech_building;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub(crate) use self::dozer::DozerAIUpdate;
pub use self::placement::check_site;
pub(crate) use self::selling::attach_selling;
use crate::model::{Build, Repair, Sell, WeaponCondition};

pub(crate) fn register(registry: &mut Registry) {
    registry.show(site::show).declare::<WeaponCondition>(dozer::MINE_CLEARING);
    registry.effect::<site::Commission>().effect::<site::Toil>().effect::<selling::Sale>();
    registry.effect::<rebuild_hole::Rebuild>();
    registry.class(class!(DozerAIUpdate, hears site::Assigned; obeys Build, Repair));
    registry.class(class!(selling::Property, obeys Sell));
    registry.class(class!(rebuild_hole::RebuildHoleExposeDie));
    registry.class(class!(rebuild_hole::RebuildHoleBehavior,
        hears rebuild_hole::Remember, rebuild_hole::Hired));
    registry.class(class!(tech_building::TechBuildingBehavior, hears TeamChanged));
}
