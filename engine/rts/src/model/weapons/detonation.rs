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
        Origin::at(point, heading)
            .create(weapon.lists.on_detonation(Id::from_index(self.rank.into())), cx);
        if weapon.side_effects.any() {
            cx.defer(ApplySideEffects { shot, victim: None, point });
        }
        shot.land(weapon, cx.world(), point, None, |target, hit| {
            if target != projectile {
                cx.send(target, hit);
                shot.afflictions(weapon, cx.world(), target).for_each(|it| cx.send(target, it));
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
        if !garrison_kill.strike(
            point,
            Hit::kill().by(Some(self.source), self.team).from_template(self.template),
            cx,
        ) {
            self.detonate(point, heading, cx);
        }
    }

    /// Where a projectile meets the first thing that sets it off, on its way between two points.
    ///
    /// If it `arrives` at the second, it goes off there anyway, so what is there is not in its way.
    #[inline]
    pub(crate) fn obstruction(
        &self,
        weapon: &Weapon,
        [from, to]: [Vec3; 2],
        arrives: bool,
        cx: &Context<'_>,
    ) -> Option<Vec3> {
        let (world, radius, step) = (cx.world(), cx.template().radius(), to - from);
        let obstacles = &weapon.projectile_collides_with;
        let mut near = world
            .near((from + step / 2.0).truncate(), radius + step.truncate().length() / 2.0)
            .touching()
            .living();
        near = near.kind(kind::NO_COLLIDE, false);
        if obstacles.iter().all(Obstacle::is_built) {
            near = near.kind(kind::STRUCTURE, true);
        }
        // The shares of the step at which it touches an object, and at which it is deepest in it.
        let meeting = |object: &Seen<'_>| {
            let is_obstacle = ![self.source, cx.id()].contains(&object.id())
                && obstacles.iter().any(|obstacle| obstacle.includes(object, self.team, world));
            let heading =
                is_obstacle.then(|| object.get::<Heading>().copied().unwrap_or_default())?;
            let local = |it: Vec3| relative_to(it.truncate(), heading.0).extend(it.z);
            let geometry = object.template().geometry();
            let (enters, leaves) =
                geometry.crossing(local(from - object.center()), local(step), radius)?;
            // It may leave what it was launched from beside.
            let meets = enters <= 1.0 && if leaves >= 1.0 { !arrives } else { enters > 0.0 };
            meets.then(|| (enters, if leaves >= 1.0 { 1.0 } else { (enters + leaves) / 2.0 }))
        };
        if !near.any(|object| meeting(object).is_some()) {
            return None;
        }
        let (_, share) =
            near.iter().filter_map(|it| meeting(&it)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(if share < 1.0 { from + step * share } else { to })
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
