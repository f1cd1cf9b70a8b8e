//! `AttackGround` and `FireWeapon`.

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::state::{AiState, Cause, Duty, Task};
use super::update::AIUpdateInterface;
use crate::model::{
    AttackGround, CommandSet, Deed, Engagement, FireOrder, FireWeapon, Motion, RangeStatus, Target,
    host_of, refusal, status,
};

impl AIUpdateInterface {
    /// What its weapons would be told, or why they cannot do it.
    pub(super) fn plan_attack(
        &self,
        target: Target,
        mut order: FireOrder,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> Result<Engagement, &'static str> {
        let (shooter, arsenal) = self.weapons(controls, cx)?;
        if order.slot.is_some_and(|slot| arsenal.weapon(controls.conditions, slot).is_none()) {
            return Err(refusal::EMPTY_WEAPON_SLOT);
        }
        let (world, mut plan) = (cx.world(), shooter.engagement.at_rest());
        (plan.ordered, plan.pursues) =
            (true, self.unit.mobile && !controls.status.has(status::HELD));
        order.is_at_own_feet = target == Target::Caster;
        plan.order = Some(Box::new(order));
        let point = match target {
            Target::Object(id) => {
                self.can_hurt(id, &shooter.with(&plan), cx)?;
                plan.victim = Some(id);
                return Ok(plan);
            }
            Target::Point(at) if !at.is_finite() => return Err(refusal::NO_SUCH_PLACE),
            Target::Point(at) => at.clamp(Vec2::ZERO, world.map_size()),
            Target::Caster => controls.at(),
        };
        let (point, shooter) = (point.extend(world.height(point)), shooter.with(&plan));
        let choice =
            arsenal.choose_for_point(arsenal.loadout(controls.conditions).1, &shooter, point);
        let choice = choice.ok_or(refusal::CANNOT_FIRE_AT_GROUND)?;
        // A rider waits for its host to bring it there.
        let is_fixed = match host_of(world, cx.id()).and_then(|host| world.object(host)) {
            Some(host) => host.template().part::<Motion>().is_none(),
            None => !self.unit.mobile,
        };
        match choice.range_status {
            RangeStatus::TooFar if is_fixed => return Err(refusal::OUT_OF_RANGE),
            RangeStatus::TooClose if is_fixed => return Err(refusal::TARGET_TOO_CLOSE),
            _ => {}
        }
        let sweeps = choice.gun.weapon.continue_attack_range > 0.0;
        let first = sweeps
            .then(|| arsenal.nearest_to_sweep(&shooter, point.truncate(), None, cx))
            .flatten();
        order.sweep = first.map(|first| (first.position().truncate(), first.team()));
        (order.point, plan.victim) = (Some(point), first.map(|first| first.id()));
        plan.order = Some(Box::new(order));
        Ok(plan)
    }

    fn open_fire(
        &self,
        target: Target,
        order: FireOrder,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Reply {
        let plan = match self.plan_attack(target, order, controls, cx) {
            Ok(plan) => plan,
            Err(reason) => return Reply::Refused(reason),
        };
        let reply = self.begin(state, Task::Attack, controls, cx);
        (state.fighting, state.duty) = (true, Some(Box::new(Duty::Volley)));
        state.cause = if let Target::Object(id) = target { Cause::Target(id) } else { Cause::None };
        if let Some(engagement) = controls.engagement.as_deref_mut() {
            *engagement = plan;
        }
        cx.signal::<Engagement>();
        reply
    }
}

impl Obey<AttackGround> for AIUpdateInterface {
    fn obey(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        order: &AttackGround,
        cx: &mut Context<'_>,
    ) -> Reply {
        self.open_fire(Target::Point(order.at), FireOrder::default(), state, &mut own, cx)
    }
}

impl Obey<FireWeapon> for AIUpdateInterface {
    fn obey(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        order: &FireWeapon,
        cx: &mut Context<'_>,
    ) -> Reply {
        if order.shots == Some(0) {
            return Reply::Done;
        }
        let set = CommandSet::current(cx.content(), cx.template(), own.buttons);
        let button =
            set.and_then(|set| set.buttons_for(Deed::Fire(order.slot), cx.content()).next());
        let shots =
            order.shots.or(button.and_then(|it| it.max_shots_to_fire).filter(|&most| most > 0));
        let fire_order = FireOrder { slot: Some(order.slot), shots, ..FireOrder::default() };
        self.open_fire(order.target, fire_order, state, &mut own, cx)
    }
}
