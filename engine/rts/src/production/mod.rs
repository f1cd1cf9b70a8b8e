//! What players pay for: who offers it, who may have it, and the queues that make it.

mod command_set;
mod command_set_upgrade;
mod cost_modifier;
mod door;
mod eligibility;
mod exit;
mod exits;
mod offers;
mod orders;
mod price;
mod queue;
mod update;

use phalanx_core::prelude::*;
use phalanx_core::{TeamChanged, Upgrade};

pub(crate) use self::command_set::{CommandSet, Menu};
pub(crate) use self::eligibility::{are_equivalent, vet};
pub(crate) use self::exit::{Departure, Exit};
pub use self::exit::{SendOff, exit_point};
pub use self::offers::{Offer, offers};
pub use self::orders::{Cancel, Learn, Produce, Research, SetRally};
pub(crate) use self::price::{Price, pay};
pub use self::queue::queue_of;

/// Something to pay for.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// What a factory is told to [`Produce`].
    Unit(TemplateId),
    /// What a builder is told to [`Build`](crate::Build).
    Structure(TemplateId),
    /// What a factory is told to [`Research`].
    Upgrade(Id<Upgrade>),
}

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<command_set::CommandSet>().definitions::<command_set::CommandButton>();
    registry.facet::<Price>().world_module::<queue::Backlog>();
    registry.effect::<queue::Request>().effect::<SendOff>();
    registry.class(class!(update::ProductionUpdate,
        hears queue::Queued, TeamChanged; obeys Produce, Research, Cancel, Learn));
    registry.class(class!(exit::Gate, obeys SetRally));
    registry.class(class!(exits::DefaultProductionExitUpdate));
    registry.class(class!(exits::QueueProductionExitUpdate));
    registry.class(class!(exits::SpawnPointProductionExitUpdate));
    registry.class(class!(exits::SupplyCenterProductionExitUpdate));
    registry.class(class!(command_set_upgrade::CommandSetUpgrade));
    registry.class(class!(cost_modifier::CostModifierUpgrade));
}
