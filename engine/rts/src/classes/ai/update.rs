//! `AIUpdateInterface`.

use std::sync::Arc;

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::controls::Trip;
use super::fighting::Fight;
use super::state::{AiState, Cause, Restraint, Task};
use super::targeting::{GuardArea, TargetFilter};
use crate::map::LineOfSight;
use crate::model::{
    AiParams, Arsenal, AutoAcquire, Drive, Engagement, Errand, FightsWhileStealthed, Motion,
    Mounts, Progress, Reached, Stranded, Traits, refusal, stat, status, top_speed,
};

/// How often a chase is aimed at where the victim now is.
pub(super) const CHASE_PERIOD: Ticks = Ticks(6);

/// Takes the fighting orders, and picks fights.
#[derive(Params)]
pub(super) struct AIUpdateInterface {
    #[param(flatten)]
    params: AiParams,
    #[param(skip)]
    pub(super) unit: TemplateInfo,
}

/// What it knows of its template.
#[derive(Default)]
pub(super) struct TemplateInfo {
    pub(super) arsenal: Option<Arc<Arsenal>>,
    sight: f32,
    /// Whether any modifier changes how far objects see.
    minds_vision: bool,
    line_of_sight: Option<LineOfSight>,
    pub(super) mobile: bool,
    pub(super) flies: bool,
    pub(super) top_speed: f32,
    /// Whether it has to keep moving, and so attacks in passes.
    pub(super) must_keep_moving: bool,
    /// Whether it is on the ground, has no turret, and can only turn while it moves.
    pub(super) drives_to_aim: bool,
    idle_period: Ticks,
    alert_period: Ticks,
}

impl Module for AIUpdateInterface {
    type State = AiState;
    type Own<'a> = Controls<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        let (scale, drive) = (setup.scale(), Drive::of(setup));
        let idle_period =
            self.params.mood_attack_check_rate.unwrap_or(scale.milliseconds(2000)).max(Ticks(1));
        let unwieldy = drive.as_ref().filter(|drive| drive.min_speed > 0.0);
        let flies = unwieldy.map(|drive| drive.cruise_height > 0.0);
        self.unit = TemplateInfo {
            arsenal: Arsenal::of(setup),
            sight: Traits::of(setup).vision_range.clamp(0.0, 1e9),
            minds_vision: setup.wake_on_stat(stat::VISION),
            mobile: drive.is_some(),
            flies: drive.as_ref().is_some_and(|drive| drive.cruise_height > 0.0),
            top_speed: top_speed(setup),
            line_of_sight: LineOfSight::of(setup),
            must_keep_moving: flies == Some(true),
            drives_to_aim: flies == Some(false) && self.params.turret.is_none(),
            idle_period,
            alert_period: idle_period.min(scale.milliseconds(250)),
        };
        self.params.target_priority = self.params.target_priority.or_by_kind(setup);
        setup.set_facet(Mounts::new(
            self.params.turret.iter().chain(&self.params.alt_turret),
            self.params.turrets_linked,
            scale,
        ));
        setup.wake_on::<Motion>();
        setup.wake_on::<Engagement>();
        setup.wake_on::<Errand>();
        setup.wake_on_stat(stat::SPEED);
    }
}

impl Update for AIUpdateInterface {
    const STAGE: Stage = Stage::Ai;

    #[inline]
    fn update(&self, state: &mut AiState, mut own: Controls<'_>, cx: &mut Context<'_>) -> Sleep {
        let controls = &mut own;
        if let Some(sleep) = self.run_errand(state, controls, cx) {
            return sleep;
        }
        if let Task::Visit { target, is_new } = state.task
            && let Some(sleep) = self.visit(target, is_new, state, controls, cx)
        {
            return sleep;
        }
        let sleep = match self.fight(state, controls, cx) {
            Fight::GoesOn(sleep) => sleep,
            _ if self.breaches_on_the_way(state, controls, cx) => Sleep::Forever,
            ended => {
                if let Fight::Failed(reason) = ended {
                    cx.refuse(reason);
                }
                self.resume_task(state, controls, cx);
                self.scan_for_targets(state, controls, cx)
            }
        };
        if let Some(errand) = &mut controls.errand {
            errand.set_occupied(state.task != Task::Idle || state.fighting, cx);
        }
        sleep
    }
}

impl AIUpdateInterface {
    /// How far it looks for enemies.
    #[inline]
    pub(super) fn sight(&self, controls: &Controls<'_>, cx: &Context<'_>) -> f32 {
        match self.unit.minds_vision {
            true => {
                cx.quick_stats(controls.status).get(stat::VISION, self.unit.sight).clamp(0.0, 1e9)
            }
            false => self.unit.sight,
        }
    }

    /// Ends its task, and with that its order or its mission.
    pub(super) fn end_task(
        &self,
        outcome: Result<(), &'static str>,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) {
        // What a module does of its own accord is no order, and nobody waits to hear.
        if let Some(reason) =
            outcome.err().filter(|_| !state.is_on_errand || controls.status.has(status::BUSY))
        {
            cx.refuse(reason);
        }
        match controls.errand.as_deref_mut().filter(|_| state.is_on_errand) {
            Some(errand) => {
                errand
                    .conclude(if outcome.is_ok() { Progress::Done } else { Progress::Failed }, cx);
                state.task = Task::Errand;
                controls.steer(None, cx);
            }
            None => {
                state.task = Task::Idle;
                cx.finish_order();
            }
        }
    }

    /// Goes back to the task after a fight, and notices when the task is done.
    #[inline]
    fn resume_task(&self, state: &mut AiState, controls: &mut Controls<'_>, cx: &mut Context<'_>) {
        if std::mem::take(&mut state.fighting) {
            state.scan_at = cx.tick();
            match state.task {
                // It does not pack up only to step back onto its post.
                Task::Guard(post)
                    if controls.status.has(status::DEPLOYED)
                        && post.distance(controls.at()) <= 2.0 * cx.template().radius() =>
                {
                    controls.steer(None, cx)
                }
                Task::Move(post) | Task::AttackMove(post) | Task::Guard(post) => {
                    return controls.march(post, state.march, cx);
                }
                _ => controls.steer(None, cx),
            }
        } else if controls.has_goal() {
            let is_stranded = controls.is_stranded() && !controls.has_way_opened(cx);
            let was_stranded = std::mem::replace(&mut state.is_stranded, is_stranded);
            if let Some(motion) = controls.motion.as_deref().filter(|_| state.is_stranded) {
                if !was_stranded {
                    cx.report(Stranded { goal: motion.goal.to });
                }
                match state.is_on_errand {
                    true => self.end_task(Err(refusal::UNREACHABLE), state, controls, cx),
                    // It goes on waiting, unless another order is queued.
                    false => cx.fail_order(refusal::UNREACHABLE),
                }
            }
            return;
        } else if controls.trip() == Trip::Blocked && is_travelling(state.task, controls) {
            if !matches!(state.task, Task::Guard(_)) {
                return self.end_task(Err(refusal::WAY_BLOCKED), state, controls, cx);
            }
            cx.refuse(refusal::WAY_BLOCKED);
            return cx.finish_order();
        } else if let Task::AttackMove(_) = state.task {
            // A fast unit may have come up to an enemy since it last looked.
            state.scan_at = cx.tick().max(Tick(1));
            self.scan_for_targets(state, controls, cx);
            if state.fighting {
                return;
            }
        }
        match state.task {
            Task::Idle | Task::Errand | Task::Visit { .. } => {}
            Task::Guard(_) if state.is_on_errand => {}
            // It goes on guarding, unless another order is queued.
            Task::Guard(goal) => {
                if controls.status.has(status::BUSY) {
                    cx.report(Reached { goal });
                }
                cx.finish_order();
            }
            Task::Move(goal) | Task::AttackMove(goal) => {
                cx.report(Reached { goal });
                self.end_task(Ok(()), state, controls, cx);
            }
            Task::Attack => self.end_task(Ok(()), state, controls, cx),
        }
    }

    /// Picks a fight, if its task allows one and it is time to look.
    #[inline]
    fn scan_for_targets(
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
        let armed = self.unit.arsenal.as_deref().zip(controls.shooter(cx));
        let Some(((arsenal, shooter), (target_filter, period))) =
            armed.zip(self.target_filter(state, controls, cx))
        else {
            return Sleep::Forever;
        };
        // The first look is at a random moment, so that an army does not look all at once.
        if state.scan_at == Tick(0) {
            state.scan_at = cx.tick() + Ticks(cx.random().below(period.0.into()) as u32);
        }
        if cx.tick() < state.scan_at {
            return Sleep::Until(state.scan_at);
        }
        state.scan_at = cx.tick() + period;
        match target_filter.find(arsenal, &shooter, controls.is_in_pile(cx), cx) {
            Some((victim, pursues)) => self.engage(victim, pursues, state, controls, cx),
            None => state.cause = Cause::None,
        }
        Sleep::For(period)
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

    /// What it looks for during a task, and how often.
    #[inline]
    pub(super) fn target_filter(
        &self,
        state: &AiState,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> Option<(TargetFilter<'_>, Ticks)> {
        let (unit, auto_acquire) = (&self.unit, &self.params.auto_acquire_enemies_when_idle);
        let (line_of_sight, priorities) = (unit.line_of_sight, &*self.params.target_priority.0);
        let still = TargetFilter {
            sight: 0.0,
            guard_area: None,
            buildings: true,
            building_area: None,
            takes_any_building: false,
            line_of_sight,
            priorities,
        };
        let sight = if unit.mobile { self.sight(controls, cx) } else { 0.0 };
        let period = if controls.is_stranded() { unit.idle_period } else { unit.alert_period };
        let fights_stealthed = || {
            auto_acquire.has(AutoAcquire::Stealthed)
                || cx.template().facet::<FightsWhileStealthed>().is_some()
        };
        match state.task {
            _ if controls.status.has(status::HOLDING_FIRE) => None,
            _ if controls.status.has(status::NO_ATTACK) => None,
            Task::AttackMove(goal) => Some(match state.restraint {
                Restraint::Marches(_) => (still, period),
                Restraint::PassesWall(inside) => {
                    (TargetFilter { sight, building_area: Some((goal, inside)), ..still }, period)
                }
                _ => (TargetFilter { sight, ..still }, period),
            }),
            Task::Guard(post) => {
                let standing = match state.restraint {
                    Restraint::StaysWithin(distance) => distance.min(sight),
                    _ => sight,
                };
                let guard_area = Some(GuardArea { post, moving: sight, standing });
                Some((TargetFilter { sight, guard_area, ..still }, period))
            }
            Task::Move(_) if !controls.is_stranded() => None,
            Task::Idle | Task::Move(_)
                if controls.status.has(status::STEALTHED) && !fights_stealthed() =>
            {
                None
            }
            Task::Idle | Task::Move(_) if auto_acquire.has(AutoAcquire::Yes) => {
                let buildings = auto_acquire.has(AutoAcquire::AttackBuildings);
                Some((
                    TargetFilter { buildings, takes_any_building: buildings, ..still },
                    unit.idle_period,
                ))
            }
            _ => None,
        }
    }
}

/// Whether it is on an order to go somewhere that has not ended yet.
fn is_travelling(task: Task, controls: &Controls<'_>) -> bool {
    match task {
        Task::Move(_) | Task::AttackMove(_) => true,
        Task::Guard(_) => controls.status.has(status::BUSY),
        _ => false,
    }
}
