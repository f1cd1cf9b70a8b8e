//! Small classes that descriptors put together into spells and other effects.
//!
//! They share an object's `Arguments`, and set each other off with `Signal` events.

mod applicator;
mod child;
mod damage_payload;
mod event_payload;
mod explosion_payload;
mod instancing;
mod payload;
mod pose;
mod projectile;
mod selection;
mod signals;
mod spawn_payload;
mod spawned_action;
mod spell;
mod wind;

use phalanx_core::prelude::*;

use self::signals::Finished;

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(applicator::SequentialApplicator, hears Finished));
    registry.class(class!(child::Child));
    registry.class(class!(pose::Pose));
    registry.class(class!(projectile::Projectile, hears Finished));
    registry.class(class!(spawned_action::SpawnedAction)).effect::<spawned_action::Occupy>();
    registry.class(class!(spell::Spell));
    registry.class(class!(wind::SimpleWind)).effect::<wind::StartWind>();
    registry.class(payload::class::<damage_payload::DamagePayload>("DamagePayload"));
    registry.class(payload::class::<event_payload::EventPayload>("EventPayload"));
    registry.class(payload::class::<explosion_payload::ExplosionPayload>("ExplosionPayload"));
    registry.class(payload::class::<spawn_payload::SpawnPayload>("SpawnPayload"));
}
