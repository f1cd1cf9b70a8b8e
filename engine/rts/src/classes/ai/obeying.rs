//! How `AIUpdateInterface` takes the fighting orders.

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::state::{AiState, Cause, Task};
use super::update::AIUpdateInterface;
use crate::model::{
    Arsenal, Attack, AttackMove, GroupMove, Guard, Move, SetStatus, Shooter, Stop, last_seen,
    refusal, status,
};

impl AIUpdateInterface {
    /// Drops what it is doing for another task.
    pub(super) fn switch(
        &self,
        state: &mut AiState,
        task: Task,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) {
        if (state.task == Task::Hold) != (task == Task::Hold) {
            cx.defer(SetStatus(cx.id(), status::HOLDING_GROUND, task == Task::Hold));
        }
        *state = AiState { task, ..AiState::default() };
        controls.disengage(cx);
        controls.steer(None, cx);
        if let Some(errand) = &mut controls.errand {
            errand.set_on_guard(matches!(task, Task::Guard(_)), cx);
        }
    }

    /// Switches for an order, which also ends an errand.
    pub(super) fn begin(
        &self,
        state: &mut AiState,
        task: Task,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Reply {
        self.switch(state, task, controls, cx);
        if let Some(errand) = &mut controls.errand {
            errand.take_new_mission();
            errand.cancel(cx);
            errand.set_occupied(true, cx);
        }
        cx.sleep(Sleep::NONE);
        Reply::Begun
    }

    /// Gives the reason if it cannot take on a task that is somewhere else.
    pub(super) fn can_set_out(
        &self,
        task: Task,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> Result<(), &'static str> {
        let is_there = |id| cx.world().object(id).is_some_and(|it| it.is_alive() && id != cx.id());
        match task {
            _ if controls.status.has(status::CONTAINED) => Err(refusal::CONTAINED),
            Task::Visit { target, .. } if !is_there(target) => Err(refusal::NO_SUCH_TARGET),
            Task::Guard(_) => Ok(()),
            _ if !self.unit.mobile => Err(refusal::IMMOBILE),
            _ => Ok(()),
        }
    }

    pub(super) fn travel(
        &self,
        state: &mut AiState,
        to: Vec2,
        task: fn(Vec2) -> Task,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Reply {
        if !to.is_finite() {
            return Reply::Refused(refusal::NO_SUCH_PLACE);
        }
        if let Err(reason) = self.can_set_out(task(to), controls, cx) {
            return Reply::Refused(reason);
        }
        let (slot, cell) = (cx.formation_slot(), cx.content().scale().cell);
        let post = slot.map_or(to, |it| it.place).clamp(Vec2::ZERO, cx.world().map_size());
        let reply = self.begin(state, task(post), controls, cx);
        state.march = slot.map(|it| GroupMove::of(it, cx.template(), cell)).unwrap_or_default();
        controls.march(post, state.march, cx);
        reply
    }

    /// Gives the reason if it cannot be told to attack an object.
    pub(super) fn can_attack(
        &self,
        target: ObjectId,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> Result<(), &'static str> {
        let (shooter, _) = self.weapons(controls, cx)?;
        self.can_hurt(target, &shooter.with(&shooter.engagement.at_rest()), cx)
    }

    /// Its weapons, or why it can use none.
    pub(super) fn weapons<'s, 'w: 's>(
        &'s self,
        controls: &'s Controls<'_>,
        cx: &Context<'w>,
    ) -> Result<(Shooter<'s>, &'s Arsenal), &'static str> {
        let armed =
            controls.shooter(cx).zip(self.unit.arsenal.as_deref()).ok_or(refusal::UNARMED)?;
        let is_shut_in =
            controls.status.has(status::CONTAINED) && controls.status.has(status::NO_ATTACK);
        if is_shut_in { Err(refusal::CANNOT_FIRE_OUT) } else { Ok(armed) }
    }

    pub(super) fn can_hurt(
        &self,
        target: ObjectId,
        shooter: &Shooter<'_>,
        cx: &Context<'_>,
    ) -> Result<(), &'static str> {
        let world = cx.world();
        let is_there = |target: &Seen<'_>| {
            target.is_alive() && target.id() != cx.id() && world.sees(cx.team(), target)
        };
        let target = world.object(target).filter(is_there).ok_or(refusal::NO_SUCH_TARGET)?;
        let range_status = self
            .unit
            .arsenal
            .as_ref()
            .and_then(|it| it.assess(shooter, &target, true, self.unit.mobile));
        range_status.map(drop).ok_or(refusal::CANNOT_HURT_TARGET)
    }

    pub(super) fn attack(
        &self,
        target: ObjectId,
        state: &mut AiState,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) {
        let pursues = self.unit.mobile && !controls.status.has(status::HELD);
        self.engage(target, pursues, state, controls, cx);
        state.cause = Cause::Target(target);
    }
}

impl Obey<Move> for AIUpdateInterface {
    fn obey(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        order: &Move,
        cx: &mut Context<'_>,
    ) -> Reply {
        let task = if own.status.has(status::AGGRESSIVE) { Task::AttackMove } else { Task::Move };
        self.travel(state, order.to, task, &mut own, cx)
    }
}

impl Obey<AttackMove> for AIUpdateInterface {
    fn obey(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        order: &AttackMove,
        cx: &mut Context<'_>,
    ) -> Reply {
        self.travel(state, order.to, Task::AttackMove, &mut own, cx)
    }
}

impl Obey<Guard> for AIUpdateInterface {
    fn obey(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        order: &Guard,
        cx: &mut Context<'_>,
    ) -> Reply {
        self.travel(state, order.at, Task::Guard, &mut own, cx)
    }
}

impl Obey<Stop> for AIUpdateInterface {
    fn obey(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        _: &Stop,
        cx: &mut Context<'_>,
    ) -> Reply {
        cx.finish_order();
        self.begin(state, Task::Idle, &mut own, cx)
    }
}

impl Obey<Attack> for AIUpdateInterface {
    fn obey(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        order: &Attack,
        cx: &mut Context<'_>,
    ) -> Reply {
        let controls = &mut own;
        if let Err(reason) = self.can_attack(order.target, controls, cx) {
            return match last_seen(order.target, cx).filter(|_| controls.shooter(cx).is_some()) {
                Some(place) => self.travel(state, place, Task::AttackMove, controls, cx),
                None => Reply::Refused(reason),
            };
        }
        let reply = self.begin(state, Task::Attack, controls, cx);
        self.attack(order.target, state, controls, cx);
        reply
    }
}
