//! Docks, and the harvesters that carry supplies between them.

mod center;
mod crippling;
mod dock;
mod repair_dock;
mod truck;
mod warehouse;

use phalanx_core::prelude::*;

pub(crate) use self::dock::attach_dock_listing;
pub(crate) use self::truck::SupplyTruckAIUpdate;
use crate::model::{Arrived, DropBoxes, Enter, Gather, status};

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<repair_dock::HealDrones>();
    registry.effect::<dock::ListDock>().effect::<center::DepositSupplies>();
    registry.class(class!(dock::DockQueue, hears Arrived, dock::Departed).named("Quay"));
    registry.class(class!(dock::DockListing).named("SupplyCenterCreate"));
    registry.class(class!(dock::DockListing).named("SupplyWarehouseCreate"));

    registry.world_module::<dock::Docks>();
    registry.class(class!(center::SupplyCenterDockUpdate));
    registry.class(class!(warehouse::SupplyWarehouseDockUpdate, hears warehouse::TakeBox));
    registry.class(class!(repair_dock::RepairDockUpdate));
    registry.class(class!(SupplyTruckAIUpdate, hears DropBoxes; obeys Gather, Enter));
    registry.effect::<dock::PassThrough>();
    registry.class(class!(crippling::SupplyWarehouseCripplingBehavior).owning([status::CLOSED]));
}
