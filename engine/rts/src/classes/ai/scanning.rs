//! When an AI looks for a fight, and what for.

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::duties::no_longer_than;
use super::state::{AiState, Cause, Duty, Restraint, Task};
use super::targeting::{GuardArea, TargetFilter};
use super::update::AIUpdateInterface;
use crate::model::{AutoAcquire, Engagement, EnterNearest, FightsWhileStealthed, LookNow, status};

impl AIUpdateInterface {
    /// Picks a fight, if its task allows one and it is time to look.
    #[inline]
    pub(super) fn scan_for_targets(
        &self,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if let (Task::AttackMove(goal), Restraint::Marches(near)) = (state.task, state.restraint)
            && controls.at().distance(goal) <= near
        {
            state.restraint = Restraint::None;
        }
        if let Some((Task::Guard(post), hijacks)) =
            self.unit.enters_on_guard.map(|it| (state.task, it))
        {
            cx.defer(EnterNearest {
                guard: cx.id(),
                post,
                radius: self.sight(controls, cx),
                hijacks,
            });
            return Sleep::For(self.unit.idle_period);
        }
        let is_on_the_move = matches!(state.task, Task::Move(_)) && !controls.is_stranded();
        if let Some(victim) = controls
            .engagement
            .as_deref()
            .filter(|it| it.is_in_passing())
            .and_then(Engagement::victim)
        {
            if !is_on_the_move {
                self.engage(victim, false, state, controls, cx);
            }
            return Sleep::Forever;
        }
        let armed = self.unit.arsenal.as_deref().zip(controls.shooter(cx));
        let Some(((arsenal, shooter), (target_filter, period))) =
            armed.zip(self.target_filter(state, controls, cx))
        else {
            return Sleep::Forever;
        };
        if !state.is_time_to_look(period, cx) {
            return Sleep::Until(state.scan_at);
        }
        if is_on_the_move {
            self.fires_in_passing(controls, cx);
            return Sleep::For(period);
        }
        match target_filter.find(arsenal, &shooter, controls.is_in_pile(cx), cx) {
            Some((victim, pursues)) => self.engage(victim, pursues, state, controls, cx),
            None => state.cause = Cause::None,
        }
        Sleep::For(period)
    }

    /// Lets its turrets look for a fight while another module moves it, and shortens its sleep for that.
    pub(super) fn scan_in_passing(
        &self,
        sleep: Sleep,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        if self.unit.hull_slots.is_none() || controls.status.has(status::IS_USING_ABILITY) {
            return sleep;
        }
        let is_engaged = controls.engagement.as_deref().is_some_and(Engagement::is_engaged);
        if !is_engaged && state.is_time_to_look(self.unit.idle_period, cx) {
            self.fires_in_passing(controls, cx);
        }
        let longest =
            if is_engaged { self.unit.idle_period } else { state.scan_at.since(cx.tick()) };
        no_longer_than(sleep, longest, cx.tick())
    }

    /// Switches to a task that only concerns its hull. Its turrets keep a fight that it has picked.
    pub(super) fn switch_hull(
        &self,
        state: &mut AiState,
        task: Task,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) {
        let picked =
            controls.engagement.as_deref().filter(|it| !it.ordered).and_then(Engagement::victim);
        let scan_at = state.scan_at;
        self.switch(state, task, controls, cx);
        if let Some((slots, engagement)) =
            self.unit.hull_slots.zip(controls.engagement.as_deref_mut())
        {
            state.scan_at = scan_at;
            if picked.is_some() {
                *engagement = engagement.in_passing(picked, slots);
            }
        }
    }

    /// Turns its turrets to an enemy that is in their range, and tells whether there is one.
    pub(super) fn fires_in_passing(
        &self,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> bool {
        let find = || {
            let (shooter, slots) = (controls.shooter(cx)?, self.unit.hull_slots?);
            let turrets = shooter.engagement.in_passing(None, slots);
            let (filter, arsenal) =
                (self.idle_filter(controls, cx)?, self.unit.arsenal.as_deref()?);
            let (victim, _) =
                filter.find(arsenal, &shooter.with(&turrets), controls.is_in_pile(cx), cx)?;
            Some(turrets.in_passing(Some(victim), slots))
        };
        let Some((found, engagement)) = find().zip(controls.engagement.as_deref_mut()) else {
            return false;
        };
        *engagement = found;
        cx.signal::<Engagement>();
        true
    }

    /// Turns to an enemy that it need not move for, and tells whether there is one.
    pub(super) fn takes_one_in_range(
        &self,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> bool {
        let found = self.target_filter(state, controls, cx).and_then(|(filter, _)| {
            let filter = TargetFilter { sight: 0.0, ..filter };
            filter.find(
                self.unit.arsenal.as_deref()?,
                &controls.shooter(cx)?,
                controls.is_in_pile(cx),
                cx,
            )
        });
        found.map(|(victim, _)| self.engage(victim, false, state, controls, cx)).is_some()
    }

    /// Takes whatever is in range.
    #[inline]
    fn standing_filter(&self) -> TargetFilter<'_> {
        TargetFilter {
            sight: 0.0,
            guard_area: None,
            buildings: true,
            building_area: None,
            takes_any_building: false,
            line_of_sight: self.unit.line_of_sight,
            priorities: &self.params.target_priority.0,
        }
    }

    /// What it takes on with no order to fight, if anything.
    #[inline]
    fn idle_filter(&self, controls: &Controls<'_>, cx: &Context<'_>) -> Option<TargetFilter<'_>> {
        let auto_acquire = &self.params.auto_acquire_enemies_when_idle;
        let stays_hidden = controls.status.has(status::STEALTHED)
            && !auto_acquire.has(AutoAcquire::Stealthed)
            && cx.template().facet::<FightsWhileStealthed>().is_none();
        let buildings = auto_acquire.has(AutoAcquire::AttackBuildings);
        (auto_acquire.has(AutoAcquire::Yes) && !stays_hidden && !controls.holds_fire()).then(|| {
            TargetFilter { buildings, takes_any_building: buildings, ..self.standing_filter() }
        })
    }

    /// What it looks for during a task, and how often.
    #[inline]
    pub(super) fn target_filter(
        &self,
        state: &AiState,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> Option<(TargetFilter<'_>, Ticks)> {
        let (unit, still) = (&self.unit, self.standing_filter());
        let sight = if unit.mobile { self.sight(controls, cx) } else { 0.0 };
        let period = if controls.is_stranded() { unit.idle_period } else { unit.alert_period };
        let filter = match state.task {
            _ if controls.holds_fire() => return None,
            Task::AttackMove(goal) => match state.restraint {
                Restraint::Marches(_) => still,
                Restraint::PassesWall(inside) => {
                    TargetFilter { sight, building_area: Some((goal, inside)), ..still }
                }
                _ => TargetFilter { sight, ..still },
            },
            Task::Guard(post) => {
                let (sight, buildings) = match state.duty() {
                    Some(Duty::Retaliation(_)) => (sight * unit.tuning.0.inner, false),
                    Some(Duty::Escort(..)) if self.has_fallen_behind(post, controls, cx) => {
                        return None;
                    }
                    _ => (sight, true),
                };
                let standing = match state.restraint {
                    Restraint::StaysWithin(distance) => distance.min(sight),
                    _ => sight,
                };
                // One that has outrun it would have it turn round again at once.
                let moving = if buildings { sight } else { standing };
                TargetFilter {
                    sight,
                    guard_area: Some(GuardArea { post, moving, standing }),
                    buildings,
                    ..still
                }
            }
            Task::Hold => still,
            Task::Move(_) if !controls.is_stranded() && unit.hull_slots.is_none() => return None,
            Task::Idle | Task::Move(_) => {
                return Some((self.idle_filter(controls, cx)?, unit.idle_period));
            }
            _ => return None,
        };
        Some((filter, period))
    }
}

impl AiState {
    /// Whether a look is due. If so, the next one is due a period later.
    #[inline]
    pub(super) fn is_time_to_look(&mut self, period: Ticks, cx: &mut Context<'_>) -> bool {
        // The first look is at a random moment, so that an army does not look all at once.
        if self.scan_at == Tick(0) {
            self.scan_at = cx.tick() + Ticks(cx.random().below(period.0.into()) as u32);
        }
        let is_due = cx.tick() >= self.scan_at;
        if is_due {
            self.scan_at = cx.tick() + period;
        }
        is_due
    }
}

impl On<LookNow> for AIUpdateInterface {
    fn on(&self, state: &mut AiState, _: Controls<'_>, _: &LookNow, cx: &mut Context<'_>) {
        if state.task == Task::Idle && !state.fighting {
            state.scan_at = cx.tick().max(Tick(1));
            cx.sleep(Sleep::NONE);
        }
    }
}
