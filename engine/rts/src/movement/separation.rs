//! Keeps objects from standing in one another.

use phalanx_core::ecs::state::hash_name;
use phalanx_core::prelude::*;
use phalanx_core::{Neighbor, Random};

use super::crushing::Weight;
use crate::{kind, status};

/// Pushes are summed as integers, in this fraction of a cell.
const STEPS_PER_CELL: f32 = 4096.0;
/// An overlap of less than this share of a cell is left alone, so that crowds come to rest.
const TOLERANCE: f32 = 0.02;

pub(super) struct Spacing {
    radius: f32,
    solid: bool,
    weight: Weight,
    steps_per_unit: f32,
    tolerance: f32,
    /// Templates take turns, so that ticks are equally long.
    turn: u32,
}

impl Spacing {
    pub(super) fn of(setup: &Setup<'_>) -> Self {
        let cell = setup.scale().cell;
        Self {
            radius: setup.geometry().circle_radius(),
            solid: !setup.is(kind::NO_COLLIDE),
            weight: Weight::of(setup),
            steps_per_unit: STEPS_PER_CELL / cell,
            tolerance: TOLERANCE * cell,
            turn: hash_name(setup.name()) as u32 % 2,
        }
    }

    /// A moving object looks at its neighbours in every other tick.
    #[inline]
    pub(super) fn is_due(&self, now: Tick) -> bool {
        now.0 % 2 == self.turn
    }

    /// The move that would undo this object's half of each of its overlaps.
    #[inline]
    pub(super) fn push(&self, at: Vec2, flags: &Flags<Status>, cx: &Context<'_>) -> Vec2 {
        if !self.solid {
            return Vec2::ZERO;
        }
        let (own, team) = (cx.id().index(), cx.team());
        let others = cx.world().near(at, self.radius - self.tolerance).touching().living();
        let others = others.kind(kind::NO_COLLIDE, false).status(status::NO_COLLISIONS, false);
        let others = others.status(status::AIRBORNE_TARGET, flags.has(status::AIRBORNE_TARGET));
        let sum = others.sum(|other| {
            if other.index() == own { IVec2::ZERO } else { self.push_from(other, own, team) }
        });
        Vec2::new(sum.x as f32, sum.y as f32) / self.steps_per_unit
    }

    #[inline]
    fn push_from(&self, other: &Neighbor<'_>, own: u32, team: Team) -> IVec2 {
        // A crusher drives straight on, and its victim does not dodge.
        if !other.is_ally_of(team) && self.weight.is_mismatched(other.seen().template()) {
            return IVec2::ZERO;
        }
        let distance = other.offset().length();
        let away =
            if distance > 0.0 { other.offset() / -distance } else { apart(own, other.index()) };
        let push = away * ((self.radius + other.radius() - distance) * 0.5 * self.steps_per_unit);
        IVec2::new(push.x as i32, push.y as i32)
    }
}

/// A direction for two objects on the very same spot, opposite for each.
#[cold]
fn apart(own: u32, other: u32) -> Vec2 {
    let direction = Random::keyed(&[own.min(other).into(), own.max(other).into()]).direction();
    if own < other { direction } else { -direction }
}
