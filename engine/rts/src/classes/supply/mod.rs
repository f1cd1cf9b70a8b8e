//! Docks, and the harvesters that carry supplies between them.

mod center;
mod dock;
mod repair_dock;
mod truck;
mod warehouse;

use phalanx_core::prelude::*;

pub(crate) use self::dock::attach_dock_listing;
pub(crate) use self::truck::SupplyTruckAIUpdate;
use crate::model::{Arrived, Enter, Gather, Jettison};

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<repair_dock::MendDrones>();
    registry.effect::<dock::Announce>().effect::<center::Takings>();
    registry.class(class!(dock::Quay, hears Arrived, dock::Departed));
    registry.class(class!(dock::Announcer).named("SupplyCenterCreate"));
    registry.class(class!(dock::Announcer).named("SupplyWarehouseCreate"));

    registry.world_module::<dock::Docks>();
    registry.class(class!(center::SupplyCenterDockUpdate));
    registry.class(class!(warehouse::SupplyWarehouseDockUpdate, hears warehouse::TakeBox));
    registry.class(class!(repair_dock::RepairDockUpdate));
    registry.class(class!(SupplyTruckAIUpdate, hears Jettison; obeys Gather, Enter));
}
