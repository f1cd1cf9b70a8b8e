//! What all projectiles have in common.

use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;

use super::shot::{ApplySideEffects, Shot};
use super::weapon::{Obstacle, Weapon};
use crate::model::containers::GarrisonKill;
use crate::model::creation::Origin;
use crate::model::keywords::kind;

impl Shot {
    /// Sets the shot off at a point, from the projectile that is the context's object.
    pub fn detonate(self, point: Vec3, heading: Vec2, cx: &mut Context<'_>) {
        let Some(weapon) = cx.content().definition(self.weapon) else { return };
        let (shot, projectile) = (self.carried_by(cx.id()), cx.id());
        cx.play(weapon.detonation_effect);
        Origin::at(point, heading).create(weapon.detonation_list, cx);
        if weapon.side_effects.any() {
            cx.defer(ApplySideEffects { shot, victim: None, point });
        }
        shot.land(weapon, cx.world(), point, None, |target, hit| {
            if target != projectile {
                cx.send(target, hit);
            }
        });
    }

    /// Detonates, unless it has hit a garrison and killed some of those inside.
    #[inline]
    pub(crate) fn strike(
        self,
        garrison_kill: &GarrisonKill,
        point: Vec3,
        heading: Vec2,
        cx: &mut Context<'_>,
    ) {
        if !garrison_kill.strike(point, Hit::kill().by(Some(self.source), self.team), cx) {
            self.detonate(point, heading, cx);
        }
    }

    /// Whether a projectile at this point is inside something that sets it off.
    #[inline]
    pub(crate) fn is_obstructed(&self, weapon: &Weapon, point: Vec3, cx: &Context<'_>) -> bool {
        let (world, radius) = (cx.world(), cx.template().radius());
        let obstacles = &weapon.projectile_collides_with;
        let mut near = world.near(point.truncate(), radius).touching().living();
        near = near.kind(kind::NO_COLLIDE, false);
        if obstacles.iter().all(Obstacle::is_built) {
            near = near.kind(kind::STRUCTURE, true);
        }
        let is_struck = |object: &Seen<'_>| {
            let geometry = object.template().geometry();
            let heading = object.get::<Heading>().copied().unwrap_or_default();
            let offset = point - object.center();
            ![self.source, cx.id()].contains(&object.id())
                && offset.z.abs() <= geometry.half_height() + radius
                && geometry.covers(relative_to(offset.truncate(), heading.0), radius)
        };
        near.any(|object| {
            obstacles.iter().any(|obstacle| obstacle.includes(object, self.team, world))
                && is_struck(object)
        })
    }
}

impl Obstacle {
    #[inline]
    fn is_built(self) -> bool {
        matches!(self, Self::Structures | Self::ControlledStructures | Self::Walls)
    }

    /// Whether an object is one, to a shot of this team.
    fn includes(self, object: &Seen<'_>, team: Team, world: View<'_>) -> bool {
        let is =
            |relation| world.relation(team, object) == relation && !object.is(kind::PROJECTILE);
        let is_foreign_structure = || object.is(kind::STRUCTURE) && object.team() != team;
        match self {
            Self::Allies => is(Relation::Ally),
            Self::Enemies => is(Relation::Enemy),
            Self::Structures => is_foreign_structure(),
            Self::ControlledStructures => object.is(kind::STRUCTURE) && object.team() == team,
            Self::Walls => is_foreign_structure() && object.is(kind::DEFENSIVE_WALL),
            Self::Shrubbery => object.is(kind::SHRUBBERY),
            Self::Projectiles => object.is(kind::PROJECTILE),
            Self::SmallMissiles => object.is(kind::SMALL_MISSILE),
            Self::BallisticMissiles => object.is(kind::BALLISTIC_MISSILE),
        }
    }
}
