//! Standing enemies block. A unit feels its way round them, and gives up if that leads nowhere.

use phalanx_core::Neighbor;
use phalanx_core::math::{circle_crossing, direction};
use phalanx_core::prelude::*;
use smallvec::SmallVec;

use super::crushing::CrushLevels;
use super::headway::{Headway, StepOutcome};
use crate::model::{Drive, Motion, bodies, kind, status, top_speed};
use crate::paths::Places;

/// Among more enemies than this it is in their pile, which it may leave in any direction.
const PILE: usize = 64;
/// It may also leave one whose centre is within this share of the distance at which they touch.
const INSIDE: f32 = 0.35;
/// It comes this share of a cell nearer than touching, so that the shortest weapons reach.
const OVERLAP: f32 = 0.04;
/// It tries this many directions to one side, of which the last leads straight back.
const TURNS: usize = 12;
/// The most cells that it goes out of its way.
const LONGEST_DETOUR: f32 = 100.0;

pub(super) struct Blocking {
    radius: f32,
    levels: CrushLevels,
    /// Whether anyone blocks it at all.
    walks: bool,
    /// Whether it could be through someone before it has felt them.
    is_fast: bool,
    turn: Vec2,
}

/// A unit that is about to take a step.
pub(super) struct Stride<'a> {
    pub(super) from: Vec2,
    pub(super) to: Vec2,
    pub(super) heading: Vec2,
    /// What its neighbours do to it.
    pub(super) push: Vec2,
    pub(super) motion: &'a Motion,
    pub(super) flags: &'a Flags<Status>,
}

/// Someone in the way, seen from the unit.
struct Blocker {
    offset: Vec2,
    /// How near the two centres may come.
    reach: f32,
    /// Whether it is a friend who has given up.
    is_friend: bool,
}

impl Blocker {
    /// The share of a step that it leaves free.
    fn allows(&self, step: Vec2) -> f32 {
        let crossing = circle_crossing(-self.offset, step, self.reach);
        let ahead = crossing.filter(|_| self.offset.dot(step) > 0.0);
        ahead.map_or(1.0, |(enters, _)| enters.clamp(0.0, 1.0))
    }
}

impl Blocking {
    pub(super) fn of(setup: &Setup<'_>) -> Self {
        let radius = setup.geometry().circle_radius();
        let walks = Drive::of(setup).is_some_and(|drive| drive.cruise_height == 0.0)
            && !setup.is(kind::AIRCRAFT)
            && !setup.is(kind::NO_COLLIDE);
        Self {
            radius,
            levels: CrushLevels::of(setup),
            walks,
            is_fast: walks && 2.0 * top_speed(setup) > radius,
            turn: direction(std::f32::consts::PI / TURNS as f32),
        }
    }

    /// Whether its steps need a look at who is in the way.
    #[inline]
    pub(super) fn is_wary(&self, headway: &Headway) -> bool {
        self.is_fast || headway.is_near_blocker
    }

    /// Whether someone who stands cannot be pushed past: an enemy that it cannot crush, or a friend
    /// who was bound the same way and has just been stopped. Without the friends, a whole column
    /// would squeeze up to the enemy.
    #[inline]
    pub(super) fn is_blocked_by(&self, other: &Neighbor<'_>, heading: Vec2, team: Team) -> bool {
        if !self.walks || other.has(status::AIRBORNE_TARGET) {
            return false;
        }
        if !(other.is_enemy_of(team) || other.has(status::BLOCKED)) {
            return false;
        }
        let seen = other.seen();
        if !other.is_enemy_of(team) {
            let faces_its_way = |its: &Heading| its.0.dot(heading) > 0.3;
            return seen.get().is_some_and(faces_its_way);
        }
        let is_unit = seen.is(kind::INFANTRY)
            || seen.is(kind::VEHICLE)
            || seen.template().facet::<Drive>().is_some();
        is_unit && !self.levels.crushes(seen.template())
    }

    /// Shortens or turns a step, so that it leads no deeper into anyone who blocks.
    #[inline(never)]
    pub(super) fn pass(
        &self,
        stride: &Stride<'_>,
        headway: &mut Headway,
        cx: &Context<'_>,
    ) -> StepOutcome {
        let Stride { from, to, heading, motion, .. } = *stride;
        let (step, goal, cell) = (to - from, motion.goal.to - from, cx.content().scale().cell);
        let blockers = self.blockers(stride, headway.is_near_blocker, cx);
        headway.is_near_blocker = !blockers.is_empty();
        // Once it is going round, it looks farther ahead, or it would slip back into each notch.
        let is_skirting = headway.side != 0 && motion.is_under_way();
        let probe = if is_skirting { heading * self.radius.min(goal.length()) } else { step };
        let share = free_share(&blockers, step);
        let gets_on = share >= 1.0 || share * step.length() > OVERLAP * cell;
        if !motion.is_under_way()
            || (gets_on && (!is_skirting || free_share(&blockers, probe) >= 1.0))
        {
            return StepOutcome::To(if share < 1.0 { from + step * share } else { to });
        }
        let covers_goal =
            |it: &Blocker| it.offset.distance(goal) < it.reach && it.allows(probe) < 1.0;
        if blockers.iter().any(covers_goal) {
            return StepOutcome::Arrived;
        }
        // A goal that is near is not worth a long way round.
        let budget = (6.0 * goal.length()).max(8.0 * self.radius).min(LONGEST_DETOUR * cell);
        let (to, cost) = self.skirt(stride, &blockers, &mut headway.side, cx);
        let cost = match cost {
            // Friends who have given up have tried the ways round already.
            _ if blockers.iter().any(|it| it.is_friend) => cost.map_or(budget, |it| 8.0 * it.abs()),
            cost => cost.unwrap_or(budget / 3.0),
        };
        let cost = 64.0 * cost / cell;
        headway.detour = (f32::from(headway.detour) + cost).ceil() as u16;
        match f32::from(headway.detour) * cell / 64.0 >= budget {
            true => StepOutcome::Blocked,
            false => StepOutcome::To(to),
        }
    }

    /// Follows their outline to one side. It gives how far that is out of its way, or `None` for a
    /// dead end, after which it tries the other side.
    fn skirt(
        &self,
        &Stride { from, to, heading, push, .. }: &Stride<'_>,
        blockers: &[Blocker],
        side: &mut i8,
        cx: &Context<'_>,
    ) -> (Vec2, Option<f32>) {
        let length = from.distance(to).min(self.radius);
        let first_free = |side: i8| {
            let turn = self.turn * Vec2::new(1.0, side.into());
            let steps =
                std::iter::successors(Some(heading * self.radius), |&it| Some(turn.rotate(it)));
            steps.take(TURNS + 1).enumerate().find(|&(_, step)| free_share(blockers, step) >= 1.0)
        };
        if *side == 0 {
            let turns = |side| first_free(side).map_or(usize::MAX, |(turns, _)| turns);
            *side = if turns(1) <= turns(-1) { 1 } else { -1 };
        }
        let places = Places::of(cx.world(), cx.template(), cx.team());
        let is_open = |to: Vec2| match places.is_free(from) {
            true => places.is_free(to) && places.is_in_plain_sight(from, to),
            false => places.has_room(to, self.radius / 2.0) && places.is_joined(from, to),
        };
        let found = first_free(*side).map(|(turns, probe)| (turns, probe.clamp_length_max(length)));
        match found.filter(|&(_, step)| is_open(from + step)) {
            Some((turns, step)) => {
                // Otherwise all who follow the same outline would end up inside each other.
                let eased = (step + push).clamp_length_max(length);
                let is_free = free_share(blockers, eased) >= 1.0 && is_open(from + eased);
                let cost = if turns < TURNS / 3 { -length / 2.0 } else { length };
                (from + if is_free { eased } else { step }, Some(cost))
            }
            None => {
                *side = side.wrapping_neg();
                (from, None)
            }
        }
    }

    /// Those who block within a step or a radius of it.
    fn blockers(
        &self,
        &Stride { from, to, heading, motion, flags, .. }: &Stride<'_>,
        has_felt_one: bool,
        cx: &Context<'_>,
    ) -> SmallVec<[Blocker; 8]> {
        let (team, overlap) = (cx.team(), OVERLAP * cx.content().scale().cell);
        let near =
            cx.world().near(from, self.radius + self.radius.max(from.distance(to))).touching();
        let standing = bodies(near, flags).status(status::MOVING, false);
        let friends =
            (has_felt_one && motion.is_under_way()).then(|| standing.clone().allies_of(team));
        let searches = [standing.enemies_of(team)].into_iter().chain(friends);
        let all = searches.filter_map(|search| search.few(PILE)).flatten();
        all.filter(|other| {
            other.index() != cx.id().index() && self.is_blocked_by(other, heading, team)
        })
        .map(|it| Blocker {
            offset: it.offset(),
            reach: self.radius + it.radius() - overlap,
            is_friend: !it.is_enemy_of(team),
        })
        .filter(|it| it.offset.length() > INSIDE * it.reach)
        .collect()
    }
}

fn free_share(blockers: &[Blocker], step: Vec2) -> f32 {
    blockers.iter().map(|blocker| blocker.allows(step)).fold(1.0, f32::min)
}
