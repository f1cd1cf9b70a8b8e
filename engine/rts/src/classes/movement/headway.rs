//! Notices a trip that gets nowhere, so that no unit pushes, circles or paces for ever.

use phalanx_core::prelude::*;

use crate::model::{Leg, Motion, status};

/// A unit under way checks this often, in ticks, whether it has left the place where it was.
const PERIOD: u32 = 16;
/// After so many checks in vain, it pays no heed to the allies who stand in its way.
const IGNORES_STANDING: u8 = 5;
/// After so many, it pays no heed to those who move either. A long queue takes about this long.
const IGNORES_ALL: u8 = 60;
/// After so many, it gives up.
const GIVES_UP: u8 = 84;

/// For how many milliseconds a unit that has given up stays BLOCKED.
const BLOCKED_TIME: u32 = 20_000;

/// Places and distances are kept in this fraction of a cell.
const STEPS_PER_CELL: f32 = 8.0;
/// It has left a place when it is this many steps away.
const LEFT: f32 = 1.5 * STEPS_PER_CELL;
/// It is pacing if it stays within this many cells of a place,
const PACING_CELLS: i32 = 8;
/// and covers this many steps there. After a third of them it ignores those who stand.
const PACING_STEPS: u16 = 64 * STEPS_PER_CELL as u16;

/// What a unit remembers of its trip. Places wrap round, since only near ones are compared.
#[derive(State, Clone, Default)]
pub(super) struct Headway {
    /// Where it last was, in steps.
    mark: [i16; 2],
    /// The middle of the area that it may be pacing in, in cells.
    area: [i8; 2],
    /// How many steps it has covered there.
    paced: u16,
    /// How far it has gone out of its way for those who block it, in 64ths of a cell.
    pub(super) detour: u16,
    /// Whether it goes round them by the left (1) or by the right (-1), once it has chosen.
    pub(super) side: i8,
    /// Whether it is queuing behind someone who does.
    pub(super) is_held_up: bool,
    /// Whether it may be touching one of them.
    pub(super) is_near_blocker: bool,
    /// How often it has been woken to make room since its last trip.
    pub(super) nudges: u8,
}

impl Part for Headway {}

/// Whom a unit that gets nowhere no longer makes way for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ignores {
    Nobody,
    Standing,
    All,
}

impl Ignores {
    #[inline]
    pub(super) fn of(motion: &Motion) -> Self {
        match motion.overlap_checks {
            checks if checks < IGNORES_STANDING || !motion.is_under_way() => Self::Nobody,
            ..IGNORES_ALL => Self::Standing,
            _ => Self::All,
        }
    }
}

/// Whether a unit under way has not left its place since it last checked, with nobody near.
#[inline]
pub(super) fn is_caught(motion: &Motion) -> bool {
    motion.overlap_checks > 1 && motion.push == [0; 2]
}

impl Headway {
    #[inline]
    pub(super) fn is_due(motion: &Motion, cx: &Context<'_>) -> bool {
        motion.overlap_checks == 0
            || cx.tick().0.wrapping_add(cx.id().index()).is_multiple_of(PERIOD)
    }

    /// Checks a trip, and tells whether it is hopeless. `at` and `pace` are in cells.
    #[inline(never)]
    pub(super) fn is_hopeless(&mut self, motion: &mut Motion, at: Vec2, pace: f32) -> bool {
        let here = (at * STEPS_PER_CELL).as_ivec2().to_array().map(|each| each as i16);
        let cell = at.as_ivec2().to_array().map(|each| each as i8);
        if motion.overlap_checks == 0 {
            (self.mark, self.area, self.paced, motion.overlap_checks) = (here, cell, 0, 1);
            return false;
        }
        if !self.is_near_blocker {
            self.detour = self.detour.saturating_sub(64);
            self.side = if self.detour == 0 { 0 } else { self.side };
        }
        // The pathfinder answers for those that wait for it.
        if motion.leg == Leg::Waiting {
            return false;
        }
        let moved = [0, 1].map(|axis| f32::from(here[axis].wrapping_sub(self.mark[axis])));
        let moved = Vec2::from_array(moved).length();
        if moved <= LEFT.min(2.0 * PERIOD as f32 * pace * STEPS_PER_CELL) {
            motion.overlap_checks = motion.overlap_checks.saturating_add(1);
            return motion.overlap_checks >= GIVES_UP;
        }
        let strayed = [0, 1].map(|axis| i32::from(cell[axis].wrapping_sub(self.area[axis])).abs());
        if strayed[0].max(strayed[1]) >= PACING_CELLS || moved >= PACING_STEPS.into() {
            (self.area, self.paced) = (cell, 0);
        } else {
            self.paced = self.paced.saturating_add(moved as u16);
        }
        self.mark = here;
        motion.overlap_checks = if self.paced > PACING_STEPS / 3 { IGNORES_STANDING } else { 1 };
        self.paced > PACING_STEPS
    }
}

/// Sent to itself, with the place that it gave up going to.
#[derive(State, Clone)]
pub(super) struct Unblock(pub(super) Vec2);

/// Notes what has become of a step of a trip, which may end with it.
#[inline]
pub(super) fn conclude_step(
    outcome: &StepOutcome,
    motion: &mut Motion,
    headway: &mut Headway,
    flags: &mut Flags<Status>,
    cx: &mut Context<'_>,
) {
    if matches!(outcome, StepOutcome::To(_)) && motion.is_under_way() {
        let is_skirting = headway.is_near_blocker && headway.side != 0;
        flags.set(status::BLOCKED, is_skirting || headway.is_held_up);
    } else {
        end_trip(outcome, motion, headway, flags, cx);
    }
}

#[inline(never)]
fn end_trip(
    outcome: &StepOutcome,
    motion: &mut Motion,
    headway: &mut Headway,
    flags: &mut Flags<Status>,
    cx: &mut Context<'_>,
) {
    (motion.overlap_checks, headway.detour, headway.side, headway.nudges) = (0, 0, 0, 0);
    flags.set(status::BLOCKED, matches!(outcome, StepOutcome::Blocked));
    motion.leg = match outcome {
        StepOutcome::To(_) => return,
        StepOutcome::Arrived => Leg::Idle,
        StepOutcome::Blocked => {
            let lasts = cx.content().scale().milliseconds(BLOCKED_TIME);
            cx.send_after(lasts, cx.id(), Unblock(motion.goal.to));
            Leg::Short
        }
    };
    motion.speed = 0.0;
    cx.signal::<Motion>();
}

/// What becomes of a step.
pub(super) enum StepOutcome {
    /// It gets so far.
    To(Vec2),
    /// Someone stands on its goal, and it has come up to them.
    Arrived,
    /// It gives up.
    Blocked,
}
