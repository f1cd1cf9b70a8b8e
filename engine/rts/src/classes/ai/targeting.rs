//! Looking for someone to fight.

use std::cell::Cell;

use phalanx_core::Nearby;
use phalanx_core::prelude::*;

use crate::map::LineOfSight;
use crate::model::{Arsenal, RangeStatus, Shooter, TargetLayer, kind, looks_empty, status};
use crate::paths::can_reach_for;

/// With more objects than this within a cell of it, an object picks its fights from a sample. Each
/// search would otherwise go through the whole pile.
const PILE_LIMIT: usize = 512;

#[inline(never)]
pub(super) fn is_in_pile(at: Vec2, world: View<'_>) -> bool {
    let pile = world.near(at, world.content().scale().cell).living();
    pile.sum_of_few(PILE_LIMIT, |_| IVec2::ZERO).is_none()
}

/// How far from its post a guard goes for an enemy.
#[derive(Clone, Copy)]
pub(super) struct GuardArea {
    pub(super) post: Vec2,
    pub(super) moving: f32,
    pub(super) standing: f32,
}

impl GuardArea {
    fn holds(self, enemy: &Seen<'_>) -> bool {
        let radius = if enemy.has(status::MOVING) { self.moving } else { self.standing };
        enemy.position().truncate().distance(self.post) <= radius
    }
}

/// Some templates that a search has found it can never hurt, so that it weighs up only one of each.
#[derive(Default)]
struct ImmuneTemplates([Cell<Option<TemplateId>>; 4]);

impl ImmuneTemplates {
    #[inline]
    fn holds(&self, enemy: &Seen<'_>) -> bool {
        self.0.iter().any(|it| it.get() == Some(enemy.template().id()))
    }

    fn add(&self, enemy: &Seen<'_>) {
        self.0.iter().try_fold(enemy.template().id(), |newer, it| it.replace(Some(newer)));
    }
}

/// What an object is willing to take on.
pub(super) struct TargetFilter<'a> {
    /// It moves to reach enemies whose centres are this near, and otherwise takes those in range.
    pub(super) sight: f32,
    /// It only moves for enemies within a distance of a place.
    pub(super) guard_area: Option<GuardArea>,
    /// Whether it takes unarmed buildings, when there is nothing else.
    pub(super) buildings: bool,
    /// It takes only those within a distance of a place.
    pub(super) building_area: Option<(Vec2, f32)>,
    /// Whether it takes them as readily as anything else.
    pub(super) takes_any_building: bool,
    pub(super) line_of_sight: Option<LineOfSight>,
    /// It takes the nearest of the first of these kinds that there is one of.
    pub(super) priorities: &'a [Id<Kind>],
}

impl TargetFilter<'_> {
    /// The best enemy that it can hurt, and whether it may move for that one.
    #[inline]
    pub(super) fn find(
        &self,
        arsenal: &Arsenal,
        shooter: &Shooter<'_>,
        is_in_pile: bool,
        cx: &Context<'_>,
    ) -> Option<(ObjectId, bool)> {
        let (world, at) = (cx.world(), shooter.position.truncate());
        let search = |tier: TargetLayer, reach: f32| {
            let enemies = world.near(at, reach.max(self.sight)).touching().enemies_of(cx.team());
            tier.narrow(enemies.living().kind(kind::UNATTACKABLE, false).kind(kind::MINE, false))
        };
        let may_pursue = |enemy: &Seen<'_>| {
            let place = enemy.position().truncate();
            self.sight > 0.0
                && place.distance_squared(at) <= self.sight * self.sight
                && self.guard_area.is_none_or(|area| area.holds(enemy))
                && can_reach_for(world, cx.template(), cx.team(), at, place)
        };
        let immune = ImmuneTemplates::default();
        let can_fight = |enemy: &Seen<'_>| {
            let pursues = may_pursue(enemy);
            let range_status = arsenal.assess(shooter, enemy, false, pursues);
            if range_status.is_none() && !arsenal.may_hurt(shooter, enemy.template()) {
                immune.add(enemy);
            }
            range_status.is_some_and(|range_status| pursues || range_status == RangeStatus::InRange)
                && world.sees(cx.team(), enemy)
                && !(enemy.is(kind::STRUCTURE) && looks_empty(enemy))
                && (pursues
                    || self.line_of_sight.is_none_or(|line_of_sight| {
                        line_of_sight.is_clear_to(shooter.position, enemy, cx)
                    }))
        };
        let is_threat = |enemy: &Seen<'_>| {
            !enemy.is(kind::STRUCTURE)
                || enemy.has(status::GARRISONED)
                || (enemy.template().facet::<std::sync::Arc<Arsenal>>().is_some()
                    && !enemy.has(status::UNDER_CONSTRUCTION))
        };
        let takes_building = |enemy: &Seen<'_>| {
            let holds = |(center, radius)| enemy.position().truncate().distance(center) <= radius;
            self.buildings && self.building_area.is_none_or(holds)
        };
        let rank = |enemy: &Seen<'_>| {
            (enemy.position().truncate().distance_squared(at), enemy.id().index())
        };

        let turn = is_in_pile.then(|| cx.id().index());
        let reaches = arsenal.reach(shooter);
        let nearest_threat = |wanted: Option<Id<Kind>>| {
            let mut best: Option<Seen<'_>> = None;
            for (tier, reach) in TargetLayer::ALL.into_iter().zip(reaches) {
                let Some(reach) = reach else { continue };
                let search =
                    wanted.into_iter().fold(search(tier, reach), |it, kind| it.kind(kind, true));
                // Naming a kind makes even its unarmed buildings worth attacking.
                let is_wanted = |enemy: &Seen<'_>| {
                    self.takes_any_building
                        || is_threat(enemy)
                        || (wanted.is_some() && takes_building(enemy))
                };
                let found = pick(&search, turn, |enemy| {
                    !immune.holds(enemy) && is_wanted(enemy) && can_fight(enemy)
                });
                if found.is_some_and(|found| best.is_none_or(|best| rank(&found) < rank(&best))) {
                    best = found;
                }
            }
            best
        };
        let threat =
            self.priorities.iter().copied().map(Some).chain([None]).find_map(nearest_threat);
        let found = threat.or_else(|| {
            let reach = reaches[TargetLayer::Ground as usize].filter(|_| self.buildings)?;
            let buildings = search(TargetLayer::Ground, reach).kind(kind::STRUCTURE, true);
            pick(&buildings, turn, |enemy| takes_building(enemy) && can_fight(enemy))
        })?;
        Some((found.id(), may_pursue(&found)))
    }
}

/// The nearest that is accepted. The members of a pile each pick by their `turn` instead, or they
/// would all shoot at one.
#[inline]
fn pick<'a>(
    search: &Nearby<'a>,
    turn: Option<u32>,
    accept: impl Fn(&Seen<'a>) -> bool,
) -> Option<Seen<'a>> {
    match turn {
        Some(turn) => pick_from_sample(search, turn, &accept),
        None => search.nearest(accept),
    }
}

#[cold]
fn pick_from_sample<'a>(
    search: &Nearby<'a>,
    turn: u32,
    accept: &dyn Fn(&Seen<'a>) -> bool,
) -> Option<Seen<'a>> {
    let sample: smallvec::SmallVec<[_; 64]> = search.sample().collect();
    let (later, first) = sample.split_at(turn as usize % sample.len().max(1));
    first.iter().chain(later).map(|it| it.seen()).find(accept)
}
