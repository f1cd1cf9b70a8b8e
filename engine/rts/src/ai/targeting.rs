//! Looking for someone to fight.

use phalanx_core::prelude::*;

use crate::weapons::{Arsenal, Shooter};
use crate::{Standing, kind, status};

/// What an object is willing to take on.
pub(super) struct Appetite {
    /// It moves to reach enemies whose centres are this near, and otherwise takes those in range.
    pub(super) sight: f32,
    /// It only moves for enemies within a distance of a place.
    pub(super) beat: Option<(Vec2, f32)>,
    /// Whether it takes unarmed buildings, when there is nothing else.
    pub(super) buildings: bool,
}

impl Appetite {
    /// The nearest enemy that it can hurt, and whether it may move for that one.
    #[inline]
    pub(super) fn find(
        &self,
        arsenal: &Arsenal,
        shooter: &Shooter<'_>,
        cx: &Context<'_>,
    ) -> Option<(ObjectId, bool)> {
        let (world, at) = (cx.world(), shooter.position.truncate());
        let mut enemies =
            world.near(at, arsenal.reach(shooter).max(self.sight)).touching().enemies_of(cx.team());
        enemies = enemies.living().kind(kind::UNATTACKABLE, false).kind(kind::MINE, false);
        if !arsenal.shoots_projectiles {
            enemies = enemies.kind(kind::PROJECTILE, false);
        }
        let may_pursue = |enemy: &Seen<'_>| {
            let place = enemy.position().truncate();
            self.sight > 0.0
                && place.distance_squared(at) <= self.sight * self.sight
                && self
                    .beat
                    .is_none_or(|(post, leash)| place.distance_squared(post) <= leash * leash)
        };
        let can_fight = |enemy: &Seen<'_>| {
            let pursues = may_pursue(enemy);
            let standing = arsenal.assess(shooter, enemy, false, pursues);
            standing.is_some_and(|standing| pursues || standing == Standing::InRange)
                && world.sees(cx.team(), enemy)
        };
        let is_threat = |enemy: &Seen<'_>| {
            !enemy.is(kind::STRUCTURE)
                || (enemy.template().facet::<std::sync::Arc<Arsenal>>().is_some()
                    && !enemy.has(status::UNDER_CONSTRUCTION))
        };
        let threat = enemies.nearest(|enemy| is_threat(enemy) && can_fight(enemy));
        let found = threat.or_else(|| {
            self.buildings.then(|| enemies.kind(kind::STRUCTURE, true).nearest(can_fight))?
        })?;
        Some((found.id(), may_pursue(&found)))
    }
}
