//! What the classes of this folder signal to each other, and how they read its values.

use phalanx_core::descriptor::{Arguments, Signal, Text, Value};
use phalanx_core::prelude::*;

/// What payloads wait for unless they say otherwise. It carries a `target` and a `point`.
pub(super) const PROJECTILE_END: &str = "ProjectileEnd";

/// Has a carrier remove its object. A removed object hears nothing, so this follows the last signal
/// through the mail.
#[derive(State, Clone, Copy)]
#[state(name = "Spent")]
pub(super) struct Finished;

pub(super) fn projectile_end(target: Option<ObjectId>, point: Vec3) -> Signal {
    let arguments = Arguments::default().with("point", point).with("target", target);
    Signal { name: Text::from(PROJECTILE_END), arguments }
}

/// The place that a value stands for: itself, or the middle of an object that is still there.
pub(super) fn locate(value: &Value, world: View<'_>) -> Option<Vec3> {
    value.point().or_else(|| Some(world.object(value.object()?)?.center()))
}

pub(super) fn living(id: ObjectId, world: View<'_>) -> Option<Seen<'_>> {
    world.object(id).filter(Seen::is_alive)
}
