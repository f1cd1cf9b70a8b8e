//! `AIUpdateInterface`.

use std::sync::Arc;

use phalanx_core::prelude::*;

use super::controls::{Controls, Trip};
use super::duties::{no_longer_than, turn_round};
use super::fighting::Fight;
use super::state::{AiState, Task};
use super::unbidden::Unbidden;
use crate::map::LineOfSight;
use crate::model::{
    AiData, AiParams, Arsenal, AutoAcquire, Deploys, Drive, Engagement, Errand, Motion, Mounts,
    Progress, Reached, Stranded, Traits, kind, refusal, stat, status, top_speed,
};

/// How often a chase is aimed at where the victim now is.
pub(super) const CHASE_PERIOD: Ticks = Ticks(6);

/// Takes the fighting orders, and picks fights.
#[derive(Params)]
pub(super) struct AIUpdateInterface {
    #[param(flatten)]
    pub(super) params: AiParams,
    #[param(skip)]
    pub(super) unit: TemplateInfo,
}

/// What it knows of its template.
#[derive(Default)]
pub(super) struct TemplateInfo {
    pub(super) arsenal: Option<Arc<Arsenal>>,
    pub(super) sight: f32,
    /// Whether any modifier changes how far objects see.
    minds_vision: bool,
    pub(super) line_of_sight: Option<LineOfSight>,
    pub(super) mobile: bool,
    pub(super) flies: bool,
    pub(super) top_speed: f32,
    /// Whether it has to keep moving, and so attacks in passes.
    pub(super) must_keep_moving: bool,
    /// Whether it is on the ground, has no turret, and can only turn while it moves.
    pub(super) drives_to_aim: bool,
    pub(super) idle_period: Ticks,
    pub(super) alert_period: Ticks,
    /// If it has turrets that fire on the move, a bit for each slot that does not.
    pub(super) hull_slots: Option<u8>,
    pub(super) retaliates: bool,
    /// If it enters things on guard, whether those are enemy vehicles.
    pub(super) enters_on_guard: Option<bool>,
    /// The radius of its tightest turn in the air.
    pub(super) turning_radius: f32,
    pub(super) tuning: Arc<AiData>,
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
        let (arsenal, traits) = (Arsenal::of(setup), Traits::of(setup));
        let mounts = Mounts::new(
            self.params.turret.iter().chain(&self.params.alt_turret),
            self.params.turrets_linked,
            scale,
        );
        let picks_fights = self.params.auto_acquire_enemies_when_idle.has(AutoAcquire::Yes)
            && arsenal.is_some()
            && drive.is_some();
        let fires_on_the_move = picks_fights && setup.facet::<Deploys>().is_none();
        let is_meek =
            [kind::CANNOT_RETALIATE, kind::DRONE, kind::IMMOBILE].iter().any(|&it| setup.is(it));
        self.unit = TemplateInfo {
            hull_slots: Some(mounts.hull_slots())
                .filter(|&slots| fires_on_the_move && slots != 0b111),
            retaliates: picks_fights && !is_meek,
            enters_on_guard: traits.enter_guard.then_some(traits.hijack_guard),
            turning_radius: unwieldy.map_or(0.0, Drive::turning_radius),
            tuning: setup.globals(),
            arsenal,
            sight: traits.vision_range.clamp(0.0, 1e9),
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
        setup.set_facet(mounts);
        if self.unit.retaliates {
            setup.add_flag(status::ALERT);
        }
        if self.params.forbid_player_commands {
            setup.attach("Unbidden", Unbidden);
        }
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
        let longest = state.duty.is_some().then(|| self.keep_duty(state, controls, cx)).flatten();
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
        self.stay_alert(state, controls, cx);
        longest.map_or(sleep, |longest| no_longer_than(sleep, longest, cx.tick()))
    }
}

impl AIUpdateInterface {
    /// How far it looks for enemies.
    #[inline]
    pub(super) fn sight(&self, controls: &Controls<'_>, cx: &Context<'_>) -> f32 {
        let sight = match self.unit.minds_vision && cx.world().may_be_modified(stat::VISION) {
            true => {
                cx.quick_stats(controls.status).get(stat::VISION, self.unit.sight).clamp(0.0, 1e9)
            }
            false => self.unit.sight,
        };
        let is_aggressive = controls.status.has(status::AGGRESSIVE);
        if is_aggressive { sight * self.unit.tuning.0.aggressive_range_modifier } else { sight }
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
                (state.task, state.duty) = (Task::Idle, None);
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
            Task::Idle | Task::Hold | Task::Errand | Task::Visit { .. } => {}
            Task::AttackMove(end) if state.duty.is_some() => turn_round(end, state, controls, cx),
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
}

/// Whether it is on an order to go somewhere that has not ended yet.
fn is_travelling(task: Task, controls: &Controls<'_>) -> bool {
    match task {
        Task::Move(_) | Task::AttackMove(_) => true,
        Task::Guard(_) => controls.status.has(status::BUSY),
        _ => false,
    }
}
