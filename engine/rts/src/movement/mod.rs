//! Locomotors, finding the way, formations, physics and crushing.

mod crushing;
mod foothold;
mod footing;
mod formation;
mod gears;
mod locomotion;
mod locomotor;
mod motion;
mod navigation;
mod physics;
mod separation;
mod set_upgrade;
mod squish;
mod steering;

use phalanx_core::prelude::*;

pub(crate) use self::footing::Shock;
pub(crate) use self::formation::arrange;
pub(crate) use self::gears::top_speed;
pub(crate) use self::locomotion::Nudge;
pub(crate) use self::locomotor::Drive;
pub use self::locomotor::{Locomotor, LocomotorSet, cruise_height};
pub(crate) use self::motion::March;
pub use self::motion::{Goal, Motion};
pub use self::physics::Kick;
use crate::paths::Retry;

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
    registry.class(class!(locomotion::Locomotion, hears Death, Nudge, Retry));
    registry.class(class!(set_upgrade::LocomotorSetUpgrade));
    registry.class(class!(physics::PhysicsBehavior, hears Kick, Shock, Death));
    registry.class(class!(footing::Footing, hears Shock, footing::Recover));
    registry.class(class!(squish::SquishCollide));
    registry.class(class!(crushing::Crushable));
    registry.template_rule("rts.movement", |setup| {
        locomotion::attach(setup);
        crushing::attach(setup);
        footing::attach(setup);
    });
}
