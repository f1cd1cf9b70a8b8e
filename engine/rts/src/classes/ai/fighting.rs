//! Whether a fight goes on, and what follows when it does not.

use phalanx_core::prelude::*;

use super::controls::{Controls, Trip};
use super::state::{AiState, Cause, Chase, ChaseStage, Duty, Restraint, Task};
use super::update::{AIUpdateInterface, CHASE_PERIOD};
use crate::model::{AutoAcquire, Engagement, Goal, Quarry, RangeStatus, refusal};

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
        if state.is_distracted {
            return self.close_while_distracted(state, controls, cx);
        }
        if !engagement.is_engaged() || engagement.is_in_passing() {
            let has_more = state.fighting && (state.is_breaching || state.is_ordered());
            return if has_more { self.after_victim(state, controls, cx) } else { Fight::Over };
        }
        let victim = engagement.victim();
        let (range_status, pursues) = (engagement.range_status(), engagement.pursues());
        if range_status == RangeStatus::Unknown {
            return Fight::GoesOn(Sleep::Forever);
        }
        let is_in_range = range_status == RangeStatus::InRange;
        let may_stop = || {
            !self.unit.must_keep_moving
                && (!self.unit.drives_to_aim
                    || state.task == Task::Hold
                    || victim.is_none_or(|it| faces(it, cx)))
        };
        state.has_closed |= is_in_range;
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
        let quarry = engagement.quarry(controls.position.0, cx.world());
        // The weapons know whether anything takes the place of a victim that is gone.
        let Some(victim) = quarry else {
            cx.signal::<Engagement>();
            return Fight::GoesOn(Sleep::Forever);
        };
        if !(pursues || is_in_range || state.is_ordered()) {
            controls.disengage(cx);
            return self.fight(state, controls, cx);
        }
        let (at, place) = (controls.at(), victim.position().truncate());
        let leash = || LEASH * self.sight(controls, cx);
        let has_strayed = match (state.task, state.cause, state.duty()) {
            _ if is_in_range || state.is_breaching || state.is_ordered() => false,
            (Task::Guard(post), _, Some(Duty::Retaliation(until))) => {
                cx.tick() >= until || self.has_strayed(post, place, controls, cx)
            }
            // It may have seen its victim from twice its sight away, on the way to its post.
            (Task::Guard(post), ..) => {
                place.distance(post).max(at.distance(post) * LEASH / 2.0) > leash()
            }
            (_, Cause::LeftWay(way), _) => at.distance(way) > leash(),
            _ => place.distance(at) > leash(),
        };
        let chased = match has_strayed {
            false => self.chase(&victim, range_status, state, controls, cx),
            true => Err(refusal::OUT_OF_RANGE),
        };
        if state.task == Task::Attack && range_status == RangeStatus::TooFar && chased.is_ok() {
            self.glance_aside(&victim, state, controls, cx);
        }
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
        if let Some(Duty::Retaliation(until)) = state.duty.as_deref_mut() {
            *until = self.patience(cx);
        }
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

    /// On its first way to an enemy that it was told to attack, its turrets take on others.
    #[cold]
    fn glance_aside(
        &self,
        victim: &Quarry<'_>,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) {
        let is_single_minded = self.unit.hull_slots.is_none()
            || self.params.auto_acquire_enemies_when_idle.has(AutoAcquire::NotWhileAttacking);
        let is_closing = !(state.has_closed || state.is_breaching)
            && state.duty.is_none()
            && state.chase.stage == ChaseStage::Closing
            && controls.trip() == Trip::UnderWay;
        let is_enemy =
            victim.object().is_some_and(|it| cx.world().relation(cx.team(), it) == Relation::Enemy);
        state.is_distracted = !is_single_minded
            && is_closing
            && is_enemy
            && state.is_time_to_look(self.unit.idle_period, cx)
            && self.fires_in_passing(controls, cx);
    }

    /// The weapons do not follow its real victim meanwhile, so it judges the range itself.
    #[cold]
    fn close_while_distracted(
        &self,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Fight {
        let world = cx.world();
        let is_foe = |it: &Seen<'_>| {
            world.relation(cx.team(), it) == Relation::Enemy && world.sees(cx.team(), it)
        };
        let target =
            if let Cause::Target(target) = state.cause { world.object(target) } else { None };
        let Some(target) = target.filter(is_foe) else {
            state.is_distracted = false;
            controls.disengage(cx);
            return self.after_victim(state, controls, cx);
        };
        let is_far = self.weapons(controls, cx).is_ok_and(|(shooter, arsenal)| {
            let free = shooter.engagement.at_rest();
            shooter.engagement.is_in_passing()
                && arsenal.assess(&shooter.with(&free), &target, true, true)
                    == Some(RangeStatus::TooFar)
        });
        if is_far && controls.trip() == Trip::UnderWay {
            controls.follow(target.position().truncate(), Goal::ANY_CROWD, cx);
            return Fight::GoesOn(Sleep::For(Ticks(2)));
        }
        let chase = state.chase;
        self.attack(target.id(), state, controls, cx);
        (state.chase, state.is_distracted) = (chase, false);
        Fight::GoesOn(Sleep::Forever)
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
        let is_spared = cx.world().relation(cx.team(), &seen) != Relation::Enemy;
        let has_fired_all = state.duty() == Some(Duty::Volley);
        match self.can_attack(target, controls, cx) {
            Ok(()) if was_breaching => {
                self.attack(target, state, controls, cx);
                controls.steer(None, cx);
                Fight::GoesOn(Sleep::Forever)
            }
            Ok(()) if is_spared && !is_spent && !has_fired_all => {
                Fight::Failed(refusal::TARGET_NOT_ENEMY)
            }
            Err(refusal::NO_SUCH_TARGET) => Fight::Failed(refusal::TARGET_LOST),
            Err(reason) if !is_spent && !has_fired_all => Fight::Failed(reason),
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
