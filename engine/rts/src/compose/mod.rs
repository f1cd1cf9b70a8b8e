//! Small classes that descriptors put together into spells and other effects.
//!
//! They share an object's [`Arguments`], and set each other off with [`Signal`]s.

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
mod spawn_payload;
mod spawned_action;
mod spell;
mod wind;

use phalanx_core::descriptor::{Arguments, Signal, Text, Value};
use phalanx_core::prelude::*;

/// What payloads wait for unless they say otherwise. It carries a `target` and a `point`.
const PROJECTILE_END: &str = "ProjectileEnd";

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(applicator::SequentialApplicator, hears Spent));
    registry.class(class!(child::Child));
    registry.class(class!(pose::Pose));
    registry.class(class!(projectile::Projectile, hears Spent));
    registry.class(class!(spawned_action::SpawnedAction)).effect::<spawned_action::Occupy>();
    registry.class(class!(spell::Spell));
    registry.class(class!(wind::SimpleWind)).effect::<wind::Blow>();
    registry.class(payload::class::<damage_payload::DamagePayload>("DamagePayload"));
    registry.class(payload::class::<event_payload::EventPayload>("EventPayload"));
    registry.class(payload::class::<explosion_payload::ExplosionPayload>("ExplosionPayload"));
    registry.class(payload::class::<spawn_payload::SpawnPayload>("SpawnPayload"));
}

/// Has a carrier remove its object. A removed object hears nothing, so this follows the last signal
/// through the mail.
#[derive(State, Clone, Copy)]
struct Spent;

fn projectile_end(target: Option<ObjectId>, point: Vec3) -> Signal {
    let arguments = Arguments::default().with("point", point).with("target", target);
    Signal { name: Text::from(PROJECTILE_END), arguments }
}

/// The place that a value stands for: itself, or the middle of an object that is still there.
fn locate(value: &Value, world: View<'_>) -> Option<Vec3> {
    value.point().or_else(|| Some(world.object(value.object()?)?.center()))
}

fn living(id: ObjectId, world: View<'_>) -> Option<Seen<'_>> {
    world.object(id).filter(Seen::is_alive)
}
