//! The component. Its first object creates the world module.

use phalanx::Pose;
use phalanx::prelude::*;

use crate::physics::{Arrival, Physics};

pub fn register(registry: &mut Registry) {
    registry.class(class!(RigidBody)).effect::<Arrival>();
}

/// Has rapier move the object, as a solid of its geometry.
#[derive(Params)]
struct RigidBody {
    /// The share of its speed that it keeps in a collision.
    bounce: f32,
}

impl Module for RigidBody {
    type State = ();
    type Own<'a> = &'a Pose;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.request::<Physics>();
    }
}

impl Create for RigidBody {
    fn create(&self, (): &mut (), _: &Pose, cx: &mut Context<'_>) {
        cx.defer(Arrival { object: cx.id(), bounce: self.bounce });
    }
}
