//! Factories, their exits, and the upgrades that change what they offer.

mod buttons;
mod command_set_upgrade;
mod cost_modifier;
mod door;
mod exit;
mod exits;
mod parking;
mod requests;
mod update;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub(crate) use self::buttons::attach_buttons;
use crate::model::{
    BusyFactories, Cancel, CommandButton, CommandSet, GoToRally, Learn, LeaveByExit, Price,
    Produce, Research, SaleBegun, SetRally,
};

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<CommandSet>().definitions::<CommandButton>();
    registry.facet::<Price>().world_module::<BusyFactories>();
    registry.effect::<requests::Request>().effect::<LeaveByExit>();
    registry.class(class!(update::ProductionUpdate,
        hears requests::Queued, TeamChanged, SaleBegun; obeys Produce, Research, Cancel, Learn));
    registry.class(class!(exit::RallyPoint, obeys SetRally).named("Gate"));
    registry.class(class!(exits::DefaultProductionExitUpdate));
    registry.class(class!(exits::QueueProductionExitUpdate));
    registry.class(class!(exits::SpawnPointProductionExitUpdate));
    registry.class(class!(exits::SupplyCenterProductionExitUpdate));
    registry.class(class!(command_set_upgrade::CommandSetUpgrade));
    registry.class(class!(cost_modifier::CostModifierUpgrade));
    registry.class(class!(parking::ParkingPlaceBehavior));
    registry.class(class!(buttons::Buttons));
    registry.effect::<GoToRally>();
}
