//! Shells and missiles in flight, and the flares that fool them.

mod ballistic;
mod bunker_buster;
mod countermeasures;
mod dumb_projectile;
mod missile;

use phalanx_core::prelude::*;

use crate::model::{DisabledChanged, Launch};

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(ballistic::NeutronMissileUpdate, hears Launch));

    registry.class(class!(bunker_buster::BunkerBusterBehavior, hears Death));
    registry
        .class(class!(countermeasures::CountermeasuresBehavior, hears countermeasures::Incoming));
    registry.class(class!(dumb_projectile::DumbProjectileBehavior, hears Launch));
    registry.class(
        class!(missile::MissileAIUpdate, hears Launch, DisabledChanged, countermeasures::Decoyed),
    );
}
