//! Driving along paths, keeping apart, physics, crushing and standing in the way.

mod barriers;
mod blocking;
mod crushing;
mod headway;
mod height;
mod locomotion;
mod locomotor_table;
mod map_position;
mod navigation;
mod obstacle;
mod physics;
mod planning;
mod route;
mod separation;
mod set_upgrade;
mod shock_stun;
mod squish;
mod steering;
mod way_ahead;

use phalanx_core::prelude::*;
use phalanx_core::{RelationsChanged, TeamChanged, TemplateChanged};

use self::headway::Unblock;
pub(crate) use self::obstacle::attach_obstacle;
pub use self::way_ahead::way_ahead;
use crate::model::{
    AddVelocity, Impulse, Locomotor, LocomotorSets, Nudge, Shock, Slide, condition, status,
};
use crate::paths::{PathFound, RetryPath};

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<Locomotor>().facet::<LocomotorSets>();
    registry.class(
        class!(locomotion::Locomotion, hears Death, Nudge, PathFound, RetryPath, Unblock,
            TemplateChanged, RelationsChanged)
        .owning([status::MOVING, status::BLOCKED, status::AIRBORNE_TARGET])
        .owning([condition::MOVING]),
    );
    registry.class(class!(set_upgrade::LocomotorSetUpgrade));
    registry
        .class(class!(physics::PhysicsBehavior, hears Impulse, Shock, Slide, AddVelocity, Death));
    registry.class(
        class!(shock_stun::ShockStun, hears Shock, shock_stun::Recover)
            .owning([status::STUNNED])
            .named("Footing"),
    );
    registry.class(class!(squish::SquishCollide));
    registry.class(class!(crushing::Crushable));
    registry
        .class(class!(obstacle::Obstacle, hears Impulse, Death, TeamChanged, RelationsChanged))
        .effect::<obstacle::UpdateObstacle>();
}

/// Gives a template the implicit modules that move it, crush it and throw it.
pub(super) fn attach_movement(setup: &mut Setup<'_>) {
    locomotion::attach(setup);
    crushing::attach(setup);
    shock_stun::attach(setup);
}
