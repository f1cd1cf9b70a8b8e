//! Crates: what drops them, and what picking one up does.

mod create_die;
mod money;
mod salvage;
mod takeover;
mod unit;
mod veterancy;

use phalanx_core::prelude::*;

pub use self::create_die::CrateData;

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<CrateData>().effect::<salvage::Salvage>();
    registry.class(class!(create_die::CreateCrateDie));
    registry.class(class!(money::MoneyCrateCollide));
    registry.class(class!(salvage::SalvageCrateCollide)).declare::<Condition>(salvage::CONDITIONS);
    registry.class(class!(takeover::ConvertToCarBombCrateCollide));
    registry.class(class!(takeover::ConvertToHijackedVehicleCrateCollide));
    registry.class(class!(veterancy::VeterancyCrateCollide));
    registry.class(class!(unit::UnitCrateCollide));
}
