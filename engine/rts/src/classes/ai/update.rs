//! `AIUpdateInterface`.

use std::sync::Arc;

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::targeting::{TargetFilter, is_in_pile};
use crate::map::LineOfSight;
use crate::model::{
    AiParams, Arsenal, AutoAcquire, Drive, Engagement, Errand, FightsWhileStealthed, GroupMove,
    Motion, Mounts, RangeStatus, Traits, status, top_speed,
};

/// How often a chase is aimed at where the victim now is.
pub(super) const CHASE_PERIOD: Ticks = Ticks(6);
/// A fight that it picked itself is dropped this many times its sight away.
const LEASH: f32 = 1.5;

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
    line_of_sight: Option<LineOfSight>,
    pub(super) mobile: bool,
    pub(super) top_speed: f32,
    /// Whether it has to keep moving, and so attacks in passes.
    must_keep_moving: bool,
    /// Whether it is on the ground, has no turret, and can only turn while it moves.
    drives_to_aim: bool,
    idle_period: Ticks,
    alert_period: Ticks,
}

#[derive(State, Clone, Copy, Default, PartialEq)]
pub(super) enum Task {
    #[default]
    Idle,
    Move(Vec2),
    Attack,
    AttackMove(Vec2),
    Guard(Vec2),
    /// Another module has it, through the [`Errand`].
    Errand,
    /// It is on its way into a container, or to a dock.
    Visit {
        target: ObjectId,
        is_new: bool,
    },
}

#[derive(State, Clone, Default)]
#[state(name = "Mind")]
pub(super) struct AiState {
    pub(super) task: Task,
    /// Whether it had a victim when it last thought.
    pub(super) fighting: bool,
    /// When it next looks for one. It is 0 until that has been drawn.
    pub(super) scan_at: Tick,
    /// How it keeps with the group that it was sent with.
    pub(super) march: GroupMove,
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
            mobile: drive.is_some(),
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
        let sleep = self.fight(state, controls, cx).unwrap_or_else(|| {
            self.resume_task(state, controls, cx);
            self.scan_for_targets(state, controls, cx)
        });
        if let Some(errand) = &mut controls.errand {
            errand.set_occupied(state.task != Task::Idle || state.fighting, cx);
        }
        sleep
    }
}

impl AIUpdateInterface {
    /// Keeps the victim in range. `None` says that there is no fight, or no longer.
    #[inline]
    pub(super) fn fight(
        &self,
        state: &AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Option<Sleep> {
        let (engagement, at) = (controls.engagement.as_deref()?, controls.at());
        let (victim, range_status) = (engagement.victim()?, engagement.range_status());
        if range_status == RangeStatus::Unknown {
            return Some(Sleep::Forever);
        }
        let may_stop =
            || !self.unit.must_keep_moving && (!self.unit.drives_to_aim || faces(victim, cx));
        if range_status == RangeStatus::InRange && may_stop() {
            controls.steer(None, cx);
            return Some(Sleep::Forever);
        }
        let place = cx.world().object(victim).map(|victim| victim.position().truncate());
        let leash = LEASH * self.unit.sight;
        let worthwhile = |place: &Vec2| match state.task {
            Task::Attack | Task::Errand => true,
            _ if range_status == RangeStatus::InRange => true,
            _ if controls.is_stranded() => false,
            Task::Guard(post) => engagement.pursues() && place.distance(post) <= leash,
            _ => engagement.pursues() && place.distance(at) <= leash,
        };
        let Some(place) = place.filter(worthwhile) else {
            controls.disengage(cx);
            return None;
        };
        let to = match range_status {
            RangeStatus::TooClose => {
                at + (at - place).normalize_or(Vec2::X) * 10.0 * cx.content().scale().cell
            }
            _ => place,
        };
        controls.head_for(to, cx);
        Some(if self.unit.mobile { Sleep::For(CHASE_PERIOD) } else { Sleep::Forever })
    }

    /// Goes back to the task after a fight, and notices when the task is done.
    #[inline]
    fn resume_task(&self, state: &mut AiState, controls: &mut Controls<'_>, cx: &mut Context<'_>) {
        if std::mem::take(&mut state.fighting) {
            // After a chase into a dead end, it must get away before it sees that enemy again.
            let pause = if controls.is_stranded() { self.unit.idle_period } else { Ticks(0) };
            state.scan_at = cx.tick() + pause;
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
        } else if controls.is_stranded() {
            // It goes on waiting, unless another order is queued.
            return cx.finish_order();
        } else if controls.has_goal() {
            return;
        }
        match state.task {
            Task::Idle | Task::Errand | Task::Visit { .. } => {}
            // It goes on guarding, unless another order is queued.
            Task::Guard(_) => cx.finish_order(),
            Task::Move(_) | Task::Attack | Task::AttackMove(_) => {
                state.task = Task::Idle;
                cx.finish_order();
            }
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
        let armed = self.unit.arsenal.as_deref().zip(controls.shooter());
        let Some(((arsenal, shooter), (target_filter, period))) =
            armed.zip(self.target_filter(state, controls, cx.template()))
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
        let may_be_piled = controls.motion.as_deref().is_none_or(Motion::is_piled);
        if may_be_piled && is_in_pile(controls.at(), cx.world()) {
            return Sleep::For(period);
        }
        if let Some((victim, pursues)) = target_filter.find(arsenal, &shooter, cx) {
            controls.engage(victim, false, pursues, cx);
            state.fighting = true;
        }
        Sleep::For(period)
    }

    /// What it looks for during a task, and how often.
    #[inline]
    fn target_filter(
        &self,
        state: &AiState,
        controls: &Controls<'_>,
        template: &Template,
    ) -> Option<(TargetFilter<'_>, Ticks)> {
        let (unit, auto_acquire) = (&self.unit, &self.params.auto_acquire_enemies_when_idle);
        let (line_of_sight, priorities) = (unit.line_of_sight, &*self.params.target_priority.0);
        let still = TargetFilter {
            sight: 0.0,
            guard_area: None,
            buildings: true,
            takes_any_building: false,
            line_of_sight,
            priorities,
        };
        let sight = if unit.mobile { unit.sight } else { 0.0 };
        let period = if controls.is_stranded() { unit.idle_period } else { unit.alert_period };
        let fights_stealthed = || {
            auto_acquire.has(AutoAcquire::Stealthed)
                || template.facet::<FightsWhileStealthed>().is_some()
        };
        match state.task {
            _ if controls.status.has(status::HOLDING_FIRE) => None,
            _ if controls.status.has(status::NO_ATTACK) => None,
            Task::AttackMove(_) => Some((TargetFilter { sight, ..still }, period)),
            Task::Guard(post) => {
                Some((TargetFilter { sight, guard_area: Some((post, sight)), ..still }, period))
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

/// Whether the context's object points at another, to within 2 degrees.
#[cold]
fn faces(victim: ObjectId, cx: &Context<'_>) -> bool {
    let world = cx.world();
    world.object(cx.id()).zip(world.object(victim)).is_none_or(|(own, victim)| {
        let offset = (victim.position() - own.position()).truncate();
        own.get::<Heading>().is_none_or(|heading| heading.0.dot(offset) >= 0.9994 * offset.length())
    })
}
