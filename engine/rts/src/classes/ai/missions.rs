//! Carries out the missions of an [`Errand`].

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::update::{AIUpdateInterface, AiState, CHASE_PERIOD, Task};
use crate::model::{Errand, Goal, Mission, Progress};

/// An approach that the map ends this many cells short has still succeeded.
const APPROACH_TOLERANCE: f32 = 3.0;

pub(super) enum Step {
    Ends(Progress),
    GoesOn(Sleep),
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
            if errand.take_new_mission() || state.task == Task::Errand {
                self.switch(state, Task::Idle, controls, cx);
                cx.finish_order();
            }
            return None;
        };
        let (is_new, is_underway) = (errand.take_new_mission(), errand.is_underway());
        if is_new {
            self.switch(state, Task::Errand, controls, cx);
        }
        if is_underway {
            match self.advance(mission, is_new, state, controls, cx) {
                Step::GoesOn(sleep) => return Some(sleep),
                Step::Ends(outcome) => {
                    controls.steer(None, cx);
                    Errand::conclude(controls.errand.as_deref_mut()?, outcome, cx);
                }
            }
        }
        Some(Sleep::Forever)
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
            Mission::Wait => Step::Ends(Progress::Done),
            Mission::Reach { to, .. } if !to.is_finite() => Step::Ends(Progress::Failed),
            Mission::Reach { to, within } => {
                let to = to.clamp(Vec2::ZERO, world.map_size());
                let left = to.distance(controls.at()) - within;
                if left <= 0.0 || !(is_new || controls.has_goal()) {
                    return Step::Ends(Progress::Done);
                }
                if controls.is_stranded() {
                    return Step::Ends(Progress::Failed);
                }
                // Others may be standing on the spot.
                let crowd = within + 2.0 * cx.template().radius();
                controls.steer(Some(Goal { to, crowd }), cx);
                self.sleep_for_distance(left, Ticks(u32::MAX))
            }
            Mission::Approach { target, gap } => {
                let Some(target) = world.object(target).filter(Seen::is_alive) else {
                    return Step::Ends(Progress::Failed);
                };
                let place = target.position().truncate();
                // Separation keeps the two from quite touching.
                let gap = gap.max(world.content().scale().cell / 4.0);
                let reach = gap + cx.template().radius() + target.template().radius();
                let left = place.distance(controls.at()) - reach;
                if left <= 0.0 {
                    return Step::Ends(Progress::Done);
                }
                if controls.fell_short_of(place, cx) && !is_new {
                    let is_near = left <= APPROACH_TOLERANCE * world.content().scale().cell;
                    return Step::Ends(if is_near { Progress::Done } else { Progress::Failed });
                }
                if controls.is_stranded() {
                    return Step::Ends(Progress::Failed);
                }
                controls.head_for(place, cx);
                self.sleep_for_distance(left, CHASE_PERIOD)
            }
            Mission::Attack(target) => {
                if is_new {
                    if self.can_attack(target, controls, cx).is_err() {
                        return Step::Ends(Progress::Failed);
                    }
                    self.attack(target, state, controls, cx);
                }
                self.fight(state, controls, cx).map_or(Step::Ends(Progress::Done), Step::GoesOn)
            }
        }
    }

    /// Sleeps until the distance that is left could have been covered.
    fn sleep_for_distance(&self, left: f32, at_most: Ticks) -> Step {
        if !self.unit.mobile {
            return Step::Ends(Progress::Failed);
        }
        let soonest = Ticks((left / self.unit.top_speed) as u32);
        Step::GoesOn(Sleep::For(soonest.min(at_most)))
    }
}
