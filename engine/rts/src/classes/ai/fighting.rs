//! Whether a fight goes on, and what follows when it does not.

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::state::{AiState, Cause, Chase, ChaseStage, Restraint, Task};
use super::update::{AIUpdateInterface, CHASE_PERIOD};
use crate::model::{RangeStatus, refusal};

/// A fight that it picked itself is dropped this many times its sight from where it left its way.
const LEASH: f32 = 1.8;

pub(super) enum Fight {
    GoesOn(Sleep),
    /// There is none, or no longer.
    Over,
    /// An attack that it was told to make has failed for this reason.
    Failed(&'static str),
}

impl AIUpdateInterface {
    /// Keeps the victim in range.
    #[inline]
    pub(super) fn fight(
        &self,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Fight {
        let Some(engagement) = controls.engagement.as_deref() else { return Fight::Over };
        let Some(victim) = engagement.victim() else {
            let has_more = state.fighting && (state.is_breaching || state.is_ordered());
            return if has_more { self.after_victim(state, controls, cx) } else { Fight::Over };
        };
        let (range_status, pursues) = (engagement.range_status(), engagement.pursues());
        if range_status == RangeStatus::Unknown {
            return Fight::GoesOn(Sleep::Forever);
        }
        let is_in_range = range_status == RangeStatus::InRange;
        let may_stop =
            || !self.unit.must_keep_moving && (!self.unit.drives_to_aim || faces(victim, cx));
        if is_in_range && may_stop() {
            // It does not stop in the middle of those whom it is squeezing past.
            if state.chase.stage == ChaseStage::Squeezing && controls.is_bound_for_room(cx) {
                return Fight::GoesOn(Sleep::For(CHASE_PERIOD));
            }
            (state.chase, state.failed_breaches) = (Chase::default(), 0);
            if let Restraint::StaysWithin(_) = state.restraint {
                state.restraint = Restraint::None;
            }
            controls.steer(None, cx);
            return Fight::GoesOn(Sleep::Forever);
        }
        let victim = cx.world().object(victim);
        let Some(victim) = victim.filter(|_| pursues || is_in_range || state.is_ordered()) else {
            controls.disengage(cx);
            return self.fight(state, controls, cx);
        };
        let (at, place) = (controls.at(), victim.position().truncate());
        let strayed = match (state.task, state.cause) {
            _ if is_in_range || state.is_breaching || state.is_ordered() => 0.0,
            // It may have seen its victim from twice its sight away, on the way to its post.
            (Task::Guard(post), _) => place.distance(post).max(at.distance(post) * LEASH / 2.0),
            (_, Cause::LeftWay(way)) => at.distance(way),
            _ => place.distance(at),
        };
        let chased = match strayed <= LEASH * self.sight(controls, cx) {
            true => self.chase(&victim, range_status, state, controls, cx),
            false => Err(refusal::OUT_OF_RANGE),
        };
        chased.map_or_else(|reason| self.give_up(reason, place, state, controls, cx), Fight::GoesOn)
    }

    /// Goes for a victim.
    #[inline]
    pub(super) fn engage(
        &self,
        victim: ObjectId,
        pursues: bool,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) {
        controls.engage(victim, state.is_ordered(), pursues, cx);
        (state.fighting, state.chase, state.is_breaching) = (true, Chase::default(), false);
        if let Task::AttackMove(goal) = state.task {
            let at = controls.at();
            // One fight after another does not lead it any farther astray than a single one.
            let is_astray = |way: Vec2| way.distance_squared(goal) <= at.distance_squared(goal);
            if !matches!(state.cause, Cause::LeftWay(way) if is_astray(way)) {
                state.cause = Cause::LeftWay(at);
            }
        }
    }

    /// The weapons have dropped an obstacle, or a victim that it was told to attack.
    #[cold]
    fn after_victim(
        &self,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Fight {
        let was_breaching = std::mem::take(&mut state.is_breaching);
        state.failed_breaches = 0;
        if let Task::AttackMove(_) = state.task {
            state.cause = Cause::None;
        }
        let Cause::Target(target) = state.cause else { return Fight::Over };
        // A jet with no bombs left comes back to its order by itself.
        let is_spent = controls.engagement.as_deref().is_some_and(|it| it.spent != 0);
        let Some(seen) = cx.world().object(target).filter(|it| it.is_alive()) else {
            return Fight::Over;
        };
        let is_ally = cx.world().relation(cx.team(), &seen) == Relation::Ally;
        match self.can_attack(target, controls, cx) {
            Ok(()) if was_breaching => {
                self.attack(target, state, controls, cx);
                controls.steer(None, cx);
                Fight::GoesOn(Sleep::Forever)
            }
            Ok(()) if is_ally && !is_spent => Fight::Failed(refusal::TARGET_NOT_ENEMY),
            Err(refusal::NO_SUCH_TARGET) => Fight::Failed(refusal::TARGET_LOST),
            Err(reason) if !is_spent => Fight::Failed(reason),
            _ => Fight::Over,
        }
    }

    /// Drops a victim at `place` that it cannot get at.
    #[cold]
    fn give_up(
        &self,
        reason: &'static str,
        place: Vec2,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Fight {
        controls.disengage(cx);
        let (at, cell) = (controls.at(), cx.content().scale().cell);
        let way = if let Cause::LeftWay(way) = state.cause { way } else { at };
        state.restraint = match state.task {
            // Each time that it gives up, it must get nearer than ever before. So the march ends.
            Task::AttackMove(goal) => Restraint::Marches(
                at.distance(goal).min(way.distance(goal))
                    - (self.sight(controls, cx) / 2.0).max(cell),
            ),
            Task::Guard(post) => Restraint::StaysWithin(place.distance(post) - cell),
            _ => Restraint::None,
        };
        (state.cause, state.is_breaching) = (Cause::None, false);
        if state.is_ordered() { Fight::Failed(reason) } else { Fight::Over }
    }
}

/// Whether the context's object points at another, to within 2 degrees.
#[cold]
fn faces(victim: ObjectId, cx: &Context<'_>) -> bool {
    let world = cx.world();
    world.object(cx.id()).zip(world.object(victim)).is_none_or(|(own, victim)| {
        let offset = (victim.position() - own.position()).truncate();
        own.get::<Heading>().is_none_or(|heading| heading.0.dot(offset) >= 0.9994 * offset.length())
    })
}
