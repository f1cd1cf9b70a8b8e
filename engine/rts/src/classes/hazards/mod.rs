//! Fire, poison and other harm that lingers or covers an area.

mod cleanup;
mod emp;
mod fire_spread;
mod firestorm;
mod flammable;
mod leaflets;
mod neutron_blast;
mod poisoned;

use phalanx_core::prelude::*;

use crate::model::{Ignited, condition, status};

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(cleanup::CleanupHazardUpdate, hears cleanup::CleanArea));
    registry.class(class!(cleanup::CleanupAreaPower));
    registry.class(class!(emp::EMPUpdate));
    registry.class(class!(fire_spread::FireSpreadUpdate, hears Ignited));
    registry.class(class!(firestorm::FirestormDynamicGeometryInfoUpdate));
    registry.class(
        class!(flammable::FlammableUpdate, hears flammable::Ignite)
            .owning([status::AFLAME])
            .owning([condition::AFLAME]),
    );
    registry.class(class!(leaflets::LeafletDropBehavior, hears Death));
    registry.class(class!(neutron_blast::NeutronBlastBehavior, hears Death));
    registry.class(class!(poisoned::PoisonedBehavior).owning([condition::POISONED]));
}
