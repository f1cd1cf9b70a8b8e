//! Object creation lists.

mod delivery;
mod objects;
mod periodic;
mod steps;
mod transport;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use crate::model::{Completed, CreationList, DisabledChanged, RestartInterval};

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<CreationList>();
    registry.class(class!(periodic::OCLUpdate, hears Completed, RestartInterval, TeamChanged, DisabledChanged, periodic::OwnersSide));
    registry.effect::<periodic::FindSide>();
    registry.class(class!(transport::DeliverPayloadAIUpdate, hears delivery::StartDelivery, Death));
}
