//! What all projectiles have in common.

use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;

use super::weapon::Obstacle;
use super::{Shot, Weapon};
use crate::{Origin, kind};

/// The facet of a template that has a module to fly with. That module hears [`Launch`].
#[derive(Clone, Copy, Debug)]
pub struct Flies;

/// The first message of a projectile.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// What it carries.
    pub shot: Shot,
    /// Whom it may follow. A shot that has scattered has nobody.
    pub victim: Option<ObjectId>,
    /// Where it was aimed.
    pub target: Vec3,
    /// The unit vector along the barrel.
    pub direction: Vec3,
}

impl Shot {
    /// Sets the shot off at a point, from the projectile that is the context's object.
    pub fn detonate(self, point: Vec3, heading: Vec2, cx: &mut Context<'_>) {
        let Some(weapon) = cx.content().definition(self.weapon) else { return };
        let (shot, projectile) = (self.carried_by(cx.id()), cx.id());
        cx.play(weapon.detonation_effect);
        Origin::at(point, heading).create(weapon.detonation_list, cx);
        shot.land(weapon, cx.world(), point, None, |target, hit| {
            if target != projectile {
                cx.send(target, hit);
            }
        });
    }

    /// Whether a projectile at this point is inside something that sets it off.
    #[inline]
    pub(super) fn is_obstructed(&self, weapon: &Weapon, point: Vec3, cx: &Context<'_>) -> bool {
        let (world, radius) = (cx.world(), cx.template().radius());
        let is_struck = |object: &Seen<'_>| {
            let (geometry, heading) = (
                object.template().geometry(),
                object.get::<Heading>().copied().unwrap_or_default(),
            );
            let offset = point - object.center();
            ![self.source, cx.id()].contains(&object.id())
                && offset.z.abs() <= geometry.half_height() + radius
                && geometry.covers(relative_to(offset.truncate(), heading.0), radius)
        };
        weapon.projectile_collides_with.iter().any(|obstacle| {
            let near = world
                .near(point.truncate(), radius)
                .touching()
                .living()
                .kind(kind::NO_COLLIDE, false);
            let near = match obstacle {
                Obstacle::Allies => near.allies_of(self.team).kind(kind::PROJECTILE, false),
                Obstacle::Enemies => near.enemies_of(self.team).kind(kind::PROJECTILE, false),
                Obstacle::Structures | Obstacle::ControlledStructures => {
                    near.kind(kind::STRUCTURE, true)
                }
                Obstacle::Shrubbery => near.kind(kind::SHRUBBERY, true),
                Obstacle::Walls => {
                    near.kind(kind::STRUCTURE, true).kind(kind::DEFENSIVE_WALL, true)
                }
                Obstacle::Projectiles => near.kind(kind::PROJECTILE, true),
                Obstacle::SmallMissiles => near.kind(kind::SMALL_MISSILE, true),
                Obstacle::BallisticMissiles => near.kind(kind::BALLISTIC_MISSILE, true),
            };
            let counts = |object: &Seen<'_>| match obstacle {
                Obstacle::Structures | Obstacle::Walls => object.team() != self.team,
                Obstacle::ControlledStructures => object.team() == self.team,
                _ => true,
            };
            near.count(|neighbor| counts(&neighbor.seen()) && is_struck(&neighbor.seen())) > 0
        })
    }
}
