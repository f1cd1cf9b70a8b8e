//! `Patrol`, `Escort` and `Hold`.

use phalanx_core::prelude::*;

use super::controls::{Controls, Trip};
use super::state::{AiState, Cause, Duty, Restraint, Task};
use super::update::{AIUpdateInterface, CHASE_PERIOD};
use crate::model::{Escort, Hold, Patrol, Reached, refusal};

/// An escort moves on once its charge has shifted by this many cells along either axis.
const SHIFT: f32 = 2.0;

impl AIUpdateInterface {
    /// Brings its task into line with its duty, and gives the longest that it may then sleep.
    #[cold]
    pub(super) fn keep_duty(
        &self,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Option<Ticks> {
        match state.duty()? {
            Duty::Escort(target, last) => self.keep_up(target, last, state, controls, cx),
            Duty::Retaliation(_) if !state.fighting && controls.trip() != Trip::UnderWay => {
                (state.task, state.duty, state.restraint) = (Task::Idle, None, Restraint::None);
                controls.steer(None, cx);
                None
            }
            _ => None,
        }
    }

    /// Once its charge is gone, it guards the last post.
    fn keep_up(
        &self,
        target: ObjectId,
        last: Vec2,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Option<Ticks> {
        let Some(charge) = cx.world().object(target).filter(|it| may_escort(it, cx).is_ok()) else {
            state.duty = None;
            return None;
        };
        let place = charge.position().truncate();
        if (place - last).abs().max_element() > SHIFT * cx.content().scale().cell {
            let post = post_beside(&charge, controls, cx);
            (state.task, state.restraint) = (Task::Guard(post), Restraint::None);
            state.duty = Some(Box::new(Duty::Escort(target, place)));
            if !state.fighting {
                controls.march(post, state.march, cx);
            } else if self.has_fallen_behind(post, controls, cx) {
                controls.disengage(cx);
            }
        }
        Some(CHASE_PERIOD)
    }

    /// Whether an escort is too far from its post to stay and fight.
    pub(super) fn has_fallen_behind(
        &self,
        post: Vec2,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> bool {
        controls.at().distance(post)
            > self.sight(controls, cx).max(10.0 * cx.content().scale().cell)
    }
}

fn may_escort(target: &Seen<'_>, cx: &Context<'_>) -> Result<(), &'static str> {
    match cx.world().relation(cx.team(), target) {
        _ if !target.is_alive() || target.id() == cx.id() => Err(refusal::NO_SUCH_TARGET),
        Relation::Enemy => Err(refusal::TARGET_IS_ENEMY),
        _ => Ok(()),
    }
}

/// A place on its own side of its charge, where it does not push that along.
fn post_beside(charge: &Seen<'_>, controls: &Controls<'_>, cx: &Context<'_>) -> Vec2 {
    let (place, cell) = (charge.position().truncate(), cx.content().scale().cell);
    let distance = charge.template().radius() + cx.template().radius() + cell;
    (place + (controls.at() - place).normalize_or(Vec2::X) * distance)
        .clamp(Vec2::ZERO, cx.world().map_size())
}

/// A patrol has come to one of its ends. It goes on, unless another order is queued.
#[cold]
pub(super) fn turn_round(
    end: Vec2,
    state: &mut AiState,
    controls: &mut Controls<'_>,
    cx: &mut Context<'_>,
) {
    let Some(Duty::Patrol(back)) = state.duty.as_deref_mut() else { return };
    let next = std::mem::replace(back, end);
    cx.report(Reached { goal: end });
    cx.finish_order();
    (state.task, state.cause, state.restraint) =
        (Task::AttackMove(next), Cause::None, Restraint::None);
    controls.march(next, state.march, cx);
}

pub(super) fn no_longer_than(sleep: Sleep, longest: Ticks, now: Tick) -> Sleep {
    match sleep {
        Sleep::For(ticks) => Sleep::For(ticks.min(longest)),
        Sleep::Until(tick) => Sleep::Until(tick.min(now + longest)),
        Sleep::Forever => Sleep::For(longest),
    }
}

impl Obey<Patrol> for AIUpdateInterface {
    fn obey(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        order: &Patrol,
        cx: &mut Context<'_>,
    ) -> Reply {
        let reply = self.travel(state, order.to, Task::AttackMove, &mut own, cx);
        if let (Reply::Begun, Task::AttackMove(end)) = (reply, state.task) {
            // With no way to go, it would turn round in every tick.
            match end.distance(own.at())
                > 4.0 * cx.template().radius()
                    + 4.0 * self.unit.turning_radius
                    + cx.content().scale().cell
            {
                true => state.duty = Some(Box::new(Duty::Patrol(own.at()))),
                false => state.task = Task::Guard(end),
            }
        }
        reply
    }
}

impl Obey<Escort> for AIUpdateInterface {
    fn obey(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        order: &Escort,
        cx: &mut Context<'_>,
    ) -> Reply {
        let Some(charge) = cx.world().object(order.target) else {
            return Reply::Refused(refusal::NO_SUCH_TARGET);
        };
        let post = post_beside(&charge, &own, cx);
        if let Err(reason) =
            may_escort(&charge, cx).and(self.can_set_out(Task::Move(post), &own, cx))
        {
            return Reply::Refused(reason);
        }
        let reply = self.travel(state, post, Task::Guard, &mut own, cx);
        state.duty = Some(Box::new(Duty::Escort(order.target, charge.position().truncate())));
        reply
    }
}

impl Obey<Hold> for AIUpdateInterface {
    fn obey(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        _: &Hold,
        cx: &mut Context<'_>,
    ) -> Reply {
        cx.finish_order();
        self.begin(state, Task::Hold, &mut own, cx)
    }
}
