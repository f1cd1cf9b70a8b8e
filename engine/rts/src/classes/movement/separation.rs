//! Keeps objects from standing in one another.

use std::cell::Cell;

use phalanx_core::prelude::*;
use phalanx_core::{Nearby, Neighbor, Random};
use phalanx_ecs::state::hash_name;

use super::blocking::Blocking;
use super::crushing::CrushLevels;
use super::headway::Ignores;
use crate::model::{Leg, Motion, Nudge, bodies, kind, status};

/// Pushes are summed as integers, in this fraction of a cell.
const STEPS_PER_CELL: f32 = 4096.0;
/// An overlap of less than this share of a cell is left alone, so that crowds come to rest.
const TOLERANCE: f32 = 0.02;
/// One that stands makes this share of its radius more room than it must, for the same reason.
const SLACK: f32 = 0.2;
/// Among more neighbours than this it is in a pile, and leaves that without looking at them all.
const PILE: usize = 64;
/// Ground counts as full when objects cover this share of it.
const FULL: f32 = 0.45;
/// The most that it holds back in a queue, in 256ths. It never quite stops, so no queue can lock.
const MOST_QUEUING: u8 = 240;
/// How much it holds back behind someone who is BLOCKED, and has nowhere to give way to.
const HELD_UP: u8 = 254;

/// What a unit has felt around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Touch {
    /// How many push it.
    pub(super) count: i32,
    /// Whether one of them stands right ahead.
    pub(super) meets_standing: bool,
    /// Whether it may be touching someone who blocks.
    pub(super) meets_blocker: bool,
    /// Whether it is queuing behind someone who is BLOCKED.
    pub(super) is_held_up: bool,
}

pub(super) struct Separation {
    pub(super) blocking: Blocking,
    radius: f32,
    solid: bool,
    levels: CrushLevels,
    steps_per_unit: f32,
    tolerance: f32,
    /// The farthest that a push moves it at once, in steps.
    stride: f32,
    /// Templates take turns, so that ticks are equally long.
    turn: u32,
    /// At this speed it covers half its radius in four ticks.
    free_speed: f32,
}

impl Separation {
    pub(super) fn of(setup: &Setup<'_>, speed: f32) -> Self {
        let cell = setup.scale().cell;
        Self {
            blocking: Blocking::of(setup),
            radius: setup.geometry().circle_radius(),
            solid: !setup.is(kind::NO_COLLIDE),
            levels: CrushLevels::of(setup),
            steps_per_unit: STEPS_PER_CELL / cell,
            tolerance: TOLERANCE * cell,
            stride: (2.0 * speed / cell).min(4.0) * STEPS_PER_CELL,
            turn: hash_name(setup.name()) as u32 % 4,
            free_speed: setup.geometry().circle_radius() / 8.0,
        }
    }

    /// A moving object looks at its neighbours in every other tick. A slow one that felt nobody does so
    /// in every fourth.
    #[inline]
    pub(super) fn is_due(
        &self,
        now: Tick,
        motion: &Motion,
        is_near_blocker: bool,
        top_speed: f32,
    ) -> bool {
        let is_free = (motion.push == [0; 2])
            & (motion.queuing == 0)
            & !is_near_blocker
            & (top_speed <= self.free_speed);
        (now.0 ^ self.turn) & if is_free { 3 } else { 1 } == 0
    }

    /// The move that would undo its half of each overlap that it felt last.
    #[inline]
    pub(super) fn push(&self, motion: &Motion) -> Vec2 {
        Vec2::from_array(motion.push.map(f32::from)) / self.steps_per_unit
    }

    /// Notes what its neighbours do to it.
    #[inline]
    pub(super) fn update_push(
        &self,
        motion: &mut Motion,
        at: Vec2,
        heading: Vec2,
        flags: &Flags<Status>,
        cx: &Context<'_>,
    ) -> Touch {
        if !self.solid {
            return Touch::default();
        }
        // Ways meet at corners, and a crowd that kept its speed there would pile up.
        let queues = matches!(motion.leg, Leg::Tentative | Leg::Detour)
            || (motion.is_cut_off && motion.is_under_way());
        let (is_under_way, ignores, team) = (motion.is_under_way(), Ignores::of(motion), cx.team());
        let holds = !is_under_way && flags.has(status::HOLDING_GROUND);
        let slack = if is_under_way { 0.0 } else { SLACK * self.radius };
        let (own, touching, queuing) = (cx.id().index(), Cell::new(0), Cell::new(0));
        let (meets_standing, meets_blocker) = (Cell::new(false), Cell::new(false));
        let sum = self.overlapping(at, flags, cx).sum_of_few(PILE, |other| {
            let (stands, is_ally) = (!other.has(status::MOVING), other.is_ally_of(team));
            let blocks = stands
                && (is_under_way || !(is_ally || meets_blocker.get()))
                && self.blocking.is_blocked_by(other, heading, team);
            meets_blocker.update(|meets| meets | blocks);
            let yields = match ignores {
                _ if holds => other.has(status::HOLDING_GROUND),
                // One that stands is not shoved by an enemy.
                _ if !is_under_way => stands || is_ally || !other.is_enemy_of(team),
                Ignores::Nobody => !blocks,
                Ignores::Standing => !stands,
                Ignores::All => false,
            };
            if !yields || !(is_ally || self.avoids(other, cx)) {
                return IVec2::ZERO;
            }
            touching.update(|count| count + 1);
            let distance = other.offset().length();
            let overlap = self.radius + other.radius() - distance;
            let away =
                if distance > 0.0 { other.offset() / -distance } else { apart(own, other.index()) };
            let is_ahead = away.dot(heading) < -0.5;
            meets_standing.update(|meets| meets | (stands & is_ahead));
            if is_ahead && is_under_way && !stands && is_held_up(other, heading, overlap) {
                queuing.set(HELD_UP);
            } else if queues && is_ahead && !stands {
                let need = ((512.0 * overlap / self.radius) as u8).min(MOST_QUEUING);
                if need > queuing.get() && goes_along(other, heading) {
                    queuing.set(need);
                }
            }
            (away * ((overlap + slack) * 0.5 * self.steps_per_unit)).as_ivec2()
        });
        let Some(sum) = sum else {
            (motion.push, motion.queuing) = (scatter(own, self.stride), Motion::PILED);
            // Which of them it has looked at is an accident.
            return Touch {
                count: PILE as i32,
                meets_standing: false,
                meets_blocker: true,
                is_held_up: false,
            };
        };
        // Pushed from many sides at full strength, a crowd would shake instead of spreading.
        let sum = if touching.get() > 2 { sum / touching.get() * 2 } else { sum };
        motion.push = sum.to_array().map(|each| each.clamp(-0x7fff, 0x7fff) as i16);
        motion.queuing = queuing.get();
        Touch {
            count: touching.get(),
            meets_standing: meets_standing.get(),
            meets_blocker: meets_blocker.get(),
            is_held_up: queuing.get() == HELD_UP,
        }
    }

    /// Whether it overlaps someone who stands in a direction from it.
    #[inline(never)]
    pub(super) fn meets_standing(
        &self,
        at: Vec2,
        direction: Vec2,
        flags: &Flags<Status>,
        cx: &Context<'_>,
    ) -> bool {
        let standing = self.overlapping(at, flags, cx).status(status::MOVING, false);
        let is_ahead = |it: &Neighbor<'_>| it.offset().dot(direction) > 0.0 && self.avoids(it, cx);
        standing.sum_of_few(PILE, |other| IVec2::splat(is_ahead(other).into())) != Some(IVec2::ZERO)
    }

    /// Whether those who stand around a place leave it no room within a distance.
    #[inline(never)]
    pub(super) fn is_full(
        &self,
        place: Vec2,
        distance: f32,
        flags: &Flags<Status>,
        cx: &Context<'_>,
    ) -> bool {
        let reach = distance - self.radius;
        let share = |other: &Neighbor<'_>| (other.radius() / reach).min(1.0);
        let standing = bodies(cx.world().near(place, reach), flags).status(status::MOVING, false);
        let covered = standing.sum_of_few(16 * PILE, |other| {
            IVec2::X * (65536.0 * share(other) * share(other)) as i32
        });
        covered.is_none_or(|covered| covered.x as f32 >= FULL * 65536.0)
    }

    /// Wakes those who stand in it, since it cannot get clear of them by itself. Enemies stay.
    #[inline(never)]
    pub(super) fn nudge(&self, at: Vec2, flags: &Flags<Status>, cx: &mut Context<'_>) {
        let standing = self
            .overlapping(at, flags, cx)
            .status(status::MOVING, false)
            .status(status::SETTLING, false);
        let team = cx.team();
        for other in standing.few(PILE).into_iter().flatten() {
            if !other.is_enemy_of(team) {
                cx.send(other.seen().id(), Nudge);
            }
        }
    }

    #[inline(always)]
    fn overlapping<'a>(&self, at: Vec2, flags: &Flags<Status>, cx: &Context<'a>) -> Nearby<'a> {
        bodies(cx.world().near(at, self.radius - self.tolerance).touching().except(cx.id()), flags)
    }

    /// A crusher drives straight on, and its victim does not dodge.
    #[inline]
    fn avoids(&self, other: &Neighbor<'_>, cx: &Context<'_>) -> bool {
        other.is_ally_of(cx.team()) || !self.levels.is_mismatched(other.seen().template())
    }
}

/// Whether it is pressing on someone who goes its way and is BLOCKED.
#[inline]
fn is_held_up(other: &Neighbor<'_>, heading: Vec2, overlap: f32) -> bool {
    overlap > 0.25 * other.radius()
        && other.has(status::BLOCKED)
        && other.seen().get::<Heading>().is_some_and(|its| its.0.dot(heading) > 0.6)
}

fn goes_along(other: &Neighbor<'_>, heading: Vec2) -> bool {
    other.seen().get::<Heading>().is_none_or(|its| its.0.dot(heading) > -0.5)
}

/// A push that is the same in every tick. Those of a pile fill a disc, so that it spreads evenly.
#[cold]
fn scatter(own: u32, most: f32) -> [i16; 2] {
    let mut random = Random::keyed(&[own.into()]);
    let push = random.direction() * random.between(0.0, 1.0).sqrt() * most;
    push.to_array().map(|each| each as i16)
}

/// A direction for two objects on the very same spot, opposite for each.
#[cold]
fn apart(own: u32, other: u32) -> Vec2 {
    let direction = Random::keyed(&[own.min(other).into(), own.max(other).into()]).direction();
    if own < other { direction } else { -direction }
}
