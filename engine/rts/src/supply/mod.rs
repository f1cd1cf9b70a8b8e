//! Docks, and the harvesters that carry supplies between them.

mod center;
mod dock;
mod repair_dock;
mod truck;
mod warehouse;
mod worker;

use phalanx_core::prelude::*;

pub(crate) use self::repair_dock::would_repair;
pub(crate) use self::truck::{Jettison, SupplyTruckAIUpdate, hauls};
pub use self::warehouse::Stock;
use crate::{Arrived, Enter};

/// The order to gather supplies from the nearest warehouse, until another order comes.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Gather;

impl Order for Gather {}

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<repair_dock::MendDrones>();
    registry.effect::<dock::Announce>().effect::<center::Takings>();
    registry.class(class!(dock::Quay, hears Arrived, dock::Departed));
    registry.class(class!(dock::Announcer).named("SupplyCenterCreate"));
    registry.class(class!(dock::Announcer).named("SupplyWarehouseCreate"));
    registry.template_rule("rts.supply", dock::announce_by_default);
    registry.world_module::<dock::Docks>();
    registry.class(class!(center::SupplyCenterDockUpdate));
    registry.class(class!(warehouse::SupplyWarehouseDockUpdate, hears warehouse::TakeBox));
    registry.class(class!(repair_dock::RepairDockUpdate));
    registry.class(class!(SupplyTruckAIUpdate, hears Jettison; obeys Gather, Enter));
    registry.class(class!(worker::WorkerAIUpdate));
}
