//! Locomotors, physics and crushing.

mod crushing;
mod footing;
mod locomotion;
mod locomotor;
mod physics;
mod separation;
mod squish;

use phalanx_core::prelude::*;

pub(crate) use self::footing::Shock;
pub(crate) use self::locomotor::Drive;
pub use self::locomotor::{Locomotor, cruise_height};
pub use self::physics::Kick;

/// Where a locomotor is taking its object.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The place.
    pub to: Vec2,
    /// Within this distance of it, being blocked by others counts as arriving.
    pub crowd: f32,
}

/// The part through which an AI steers. Whoever changes it signals it, and so does the locomotor
/// when it arrives.
#[derive(State, Clone, Debug, Default, PartialEq)]
pub struct Motion {
    /// Where to go. `None` stops the object, and is set on arrival.
    pub goal: Option<Goal>,
    speed: f32,
}

impl Motion {
    /// Where it is going. It is `None` once it has arrived.
    pub fn goal(&self) -> Option<Goal> {
        self.goal
    }

    /// Says where to go, or with `None` to stop.
    pub fn steer(&mut self, goal: Option<Goal>) {
        self.goal = goal;
    }

    /// The distance that it covers in a tick.
    pub fn speed(&self) -> f32 {
        self.speed
    }
}

impl Part for Motion {}

/// The distance that an object with physics covers in a tick, along each axis.
#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity(pub Vec3);

impl Part for Velocity {}

/// Whether a point is clearly off the ground.
#[inline]
pub(crate) fn is_aloft(world: View<'_>, point: Vec3) -> bool {
    point.z - world.height(point.truncate()) > 0.064 * world.content().scale().cell
}

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<Locomotor>().facet::<locomotor::LocomotorSets>();
    registry.class(class!(locomotion::Locomotion, hears Death));
    registry.class(class!(physics::PhysicsBehavior, hears Kick, Shock, Death));
    registry.class(class!(footing::Footing, hears Shock, footing::Recover));
    registry.class(class!(squish::SquishCollide));
    registry.class(class!(crushing::Crushable));
    registry.rule("rts.movement", |setup| {
        locomotion::attach(setup);
        crushing::attach(setup);
        footing::attach(setup);
    });
}
