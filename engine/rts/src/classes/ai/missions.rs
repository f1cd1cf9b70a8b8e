//! Carries out the missions of an [`Errand`](crate::Errand).

use phalanx_core::prelude::*;

use super::controls::{Controls, Trip};
use super::fighting::Fight;
use super::state::{AiState, Task};
use super::update::{AIUpdateInterface, CHASE_PERIOD};
use crate::map::{Footprint, blocks_cells};
use crate::model::{FireOrder, Goal, Mission, Reached, Target, refusal, stat, status};
use crate::paths::Places;

/// An approach that the map ends this many cells short has still succeeded.
const APPROACH_TOLERANCE: f32 = 3.0;
/// What is done from at most this many cells away is done by hand, and not across anything.
const ARMS_LENGTH: f32 = 2.0;
/// How often an approach starts over for a target that has moved, before it fails.
const MOST_TRIES: u8 = 6;

pub(super) enum Step {
    GoesOn(Sleep),
    Done,
    Failed(&'static str),
}

impl AIUpdateInterface {
    /// `None` says that there is no errand, so the AI is its own.
    #[inline]
    pub(super) fn run_errand(
        &self,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Option<Sleep> {
        let errand = controls.errand.as_deref_mut()?;
        let Some(mission) = errand.mission() else {
            if errand.take_new_mission() || state.task == Task::Errand || state.is_on_errand {
                self.switch_hull(state, Task::Idle, controls, cx);
                cx.finish_order();
            }
            return None;
        };
        let (is_new, is_underway) = (errand.take_new_mission(), errand.is_underway());
        let is_a_trip = matches!(mission, Mission::Reach { .. } | Mission::Approach { .. });
        if is_new && is_a_trip {
            self.switch_hull(state, Task::Errand, controls, cx);
        } else if is_new {
            self.switch(state, Task::Errand, controls, cx);
        }
        state.is_on_errand = true;
        if !is_underway {
            return Some(Sleep::Forever);
        }
        if state.task != Task::Errand && mission.is_like_an_order() {
            return None;
        }
        let outcome = match self.advance(mission, is_new, state, controls, cx) {
            Step::GoesOn(sleep) if is_a_trip => {
                return Some(self.scan_in_passing(sleep, state, controls, cx));
            }
            Step::GoesOn(sleep) => return Some(sleep),
            Step::Done => Ok(()),
            Step::Failed(reason) => Err(reason),
        };
        if let (Mission::Reach { to: goal, .. }, Ok(())) = (mission, outcome) {
            cx.report(Reached { goal });
        }
        self.end_task(outcome, state, controls, cx);
        Some(Sleep::Forever)
    }

    /// Takes on the task that an order would give it, which then goes on by itself.
    fn take_up(
        &self,
        task: Task,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Step {
        if let Err(reason) = self.can_set_out(task, controls, cx) {
            return Step::Failed(reason);
        }
        self.switch(state, task, controls, cx);
        state.is_on_errand = true;
        if let Task::AttackMove(post) | Task::Guard(post) = task {
            controls.march(post, state.march, cx);
        }
        Step::GoesOn(Sleep::NONE)
    }

    pub(super) fn advance(
        &self,
        mission: Mission,
        is_new: bool,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Step {
        let world = cx.world();
        match mission {
            Mission::Wait => Step::Done,
            Mission::AttackMove(to) | Mission::Guard(to) if !to.is_finite() => {
                Step::Failed(refusal::NO_SUCH_PLACE)
            }
            Mission::AttackMove(to) => self.take_up(
                Task::AttackMove(to.clamp(Vec2::ZERO, world.map_size())),
                state,
                controls,
                cx,
            ),
            Mission::Guard(at) => self.take_up(
                Task::Guard(at.clamp(Vec2::ZERO, world.map_size())),
                state,
                controls,
                cx,
            ),
            Mission::Enter(target) => {
                self.take_up(Task::Visit { target, is_new: true }, state, controls, cx)
            }
            Mission::Reach { to, .. } if !to.is_finite() => Step::Failed(refusal::NO_SUCH_PLACE),
            Mission::Reach { to, within } => {
                let to = to.clamp(Vec2::ZERO, world.map_size());
                let left = to.distance(controls.at()) - within;
                match controls.trip() {
                    _ if left <= 0.0 => return Step::Done,
                    _ if is_new => {}
                    Trip::UnderWay => {}
                    Trip::Arrived | Trip::Short => return Step::Done,
                    Trip::Stranded => return Step::Failed(refusal::UNREACHABLE),
                    Trip::Blocked => return Step::Failed(refusal::WAY_BLOCKED),
                }
                // Others may be standing on the spot.
                let crowd = within + 2.0 * cx.template().radius();
                controls.steer(Some(Goal { to, crowd }), cx);
                self.sleep_for_distance(left, Ticks(u32::MAX), controls, cx)
            }
            Mission::Approach { target, gap } => {
                match world.object(target).filter(Seen::is_alive) {
                    Some(target) => self.approach(&target, gap, is_new, state, controls, cx),
                    None => Step::Failed(refusal::NO_SUCH_TARGET),
                }
            }
            Mission::Attack(target) | Mission::FireWeapon { target, .. } => {
                if is_new
                    && let Err(reason) = self.start_attack(mission, target, state, controls, cx)
                {
                    return Step::Failed(reason);
                }
                match self.fight(state, controls, cx) {
                    Fight::GoesOn(sleep) => Step::GoesOn(sleep),
                    Fight::Failed(refusal::TARGET_LOST | refusal::CANNOT_HURT_TARGET)
                    | Fight::Over => Step::Done,
                    Fight::Failed(reason) => Step::Failed(reason),
                }
            }
        }
    }

    fn start_attack(
        &self,
        mission: Mission,
        target: ObjectId,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Result<(), &'static str> {
        let Mission::FireWeapon { slot, .. } = mission else {
            return self
                .can_attack(target, controls, cx)
                .map(|()| self.attack(target, state, controls, cx));
        };
        let order = FireOrder { slot: Some(slot), shots: Some(u32::MAX), ..FireOrder::default() };
        let plan = self.plan_attack(Target::Object(target), order, controls, cx)?;
        self.attack(target, state, controls, cx);
        if let Some(engagement) = controls.engagement.as_deref_mut() {
            *engagement = plan;
        }
        Ok(())
    }

    fn approach(
        &self,
        target: &Seen<'_>,
        gap: f32,
        is_new: bool,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Step {
        let (at, place, cell) =
            (controls.at(), target.position().truncate(), cx.content().scale().cell);
        // Separation keeps the two from quite touching.
        let beside = gap.max(cell / 4.0) + cx.template().radius();
        let reach = beside + target.template().radius();
        let left = match gap <= ARMS_LENGTH * cell && blocks_cells(target.template()) {
            true => Footprint::of_object(target).gap_to(at) - beside,
            false => place.distance(at) - reach,
        };
        let is_contained = controls.status.has(status::CONTAINED);
        let is_at_hand = || {
            let places = Places::of(cx.world(), cx.template(), cx.team());
            gap > ARMS_LENGTH * cell
                || (!is_contained
                    && places.leaping(reach + APPROACH_TOLERANCE * cell).is_joined(place, at))
        };
        let trip = if is_new { Trip::UnderWay } else { controls.trip() };
        let tolerance = if trip == Trip::Short { APPROACH_TOLERANCE * cell } else { 0.0 };
        if left <= tolerance && is_at_hand() {
            return Step::Done;
        }
        if is_contained {
            return Step::Failed(refusal::CONTAINED);
        }
        let has_moved = !controls.was_bound_for(place, cx);
        match trip {
            Trip::UnderWay => {}
            Trip::Arrived if has_moved => {}
            _ if has_moved && state.chase.tries < MOST_TRIES => state.chase.tries += 1,
            Trip::Blocked => return Step::Failed(refusal::WAY_BLOCKED),
            _ => return Step::Failed(refusal::UNREACHABLE),
        }
        controls.follow(place, 0.0, cx);
        self.sleep_for_distance(left.abs(), CHASE_PERIOD, controls, cx)
    }

    /// Sleeps until the distance that is left could have been covered.
    fn sleep_for_distance(
        &self,
        left: f32,
        at_most: Ticks,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> Step {
        if !self.unit.mobile {
            return Step::Failed(refusal::IMMOBILE);
        }
        let speed = cx.quick_stats(controls.status).adjustment(stat::SPEED);
        let top_speed =
            (self.unit.top_speed + cx.content().scale().per_second(speed.added())) * speed.factor();
        let soonest = Ticks((left / top_speed.max(self.unit.top_speed)) as u32);
        Step::GoesOn(Sleep::For(soonest.min(at_most)))
    }
}
