//! How `AIUpdateInterface` takes the fighting orders.

use phalanx_core::prelude::*;
use phalanx_core::{TeamChanged, Visibility};

use super::controls::Controls;
use super::update::{AIUpdateInterface, Mind, Task};
use crate::model::{
    Attack, AttackMove, Guard, March, Move, Stop, condition, last_seen, refusal, status,
};

impl AIUpdateInterface {
    /// Drops what it is doing for another task.
    pub(super) fn switch(
        &self,
        mind: &mut Mind,
        task: Task,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) {
        *mind = Mind { task, ..Mind::default() };
        controls.disengage(cx);
        controls.steer(None, cx);
        if let Some(errand) = &mut controls.errand {
            errand.set_on_guard(matches!(task, Task::Guard(_)), cx);
        }
    }

    /// Switches for an order, which also ends an errand.
    pub(super) fn begin(
        &self,
        mind: &mut Mind,
        task: Task,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Reply {
        self.switch(mind, task, controls, cx);
        if let Some(errand) = &mut controls.errand {
            errand.take_news();
            errand.cancel(cx);
            errand.set_occupied(true, cx);
        }
        cx.sleep(Sleep::NONE);
        Reply::Begun
    }

    fn travel(
        &self,
        mind: &mut Mind,
        to: Vec2,
        task: fn(Vec2) -> Task,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) -> Reply {
        if !to.is_finite() {
            return Reply::Refused(refusal::NO_SUCH_PLACE);
        }
        if controls.status.has(status::CONTAINED) {
            return Reply::Refused(refusal::CONTAINED);
        }
        if !self.unit.mobile && !matches!(task(to), Task::Guard(_)) {
            return Reply::Refused(refusal::IMMOBILE);
        }
        let (berth, cell) = (cx.formation_slot(), cx.content().scale().cell);
        let post = berth.map_or(to, |it| it.place).clamp(Vec2::ZERO, cx.world().map_size());
        let reply = self.begin(mind, task(post), controls, cx);
        mind.march = berth.map(|it| March::of(it, cx.template(), cell)).unwrap_or_default();
        controls.march(post, mind.march, berth.and(Some(to)), cx);
        reply
    }

    /// Gives the reason if it cannot be told to attack an object.
    pub(super) fn can_attack(
        &self,
        target: ObjectId,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> Result<(), &'static str> {
        let armed = controls.shooter().zip(self.unit.arsenal.as_deref());
        let (shooter, arsenal) = armed.ok_or(refusal::UNARMED)?;
        if controls.status.has(status::CONTAINED) && controls.status.has(status::NO_ATTACK) {
            return Err(refusal::CANNOT_FIRE_OUT);
        }
        let world = cx.world();
        let is_there = |target: &Seen<'_>| {
            target.is_alive() && target.id() != cx.id() && world.sees(cx.team(), target)
        };
        let target = world.object(target).filter(is_there).ok_or(refusal::NO_SUCH_TARGET)?;
        let standing = arsenal.assess(&shooter, &target, true, self.unit.mobile);
        standing.map(drop).ok_or(refusal::CANNOT_HURT_TARGET)
    }

    pub(super) fn attack(
        &self,
        target: ObjectId,
        mind: &mut Mind,
        controls: &mut Controls<'_>,
        cx: &mut Context<'_>,
    ) {
        let pursues = self.unit.mobile && !controls.status.has(status::HELD);
        controls.engage(target, true, pursues, cx);
        mind.fighting = true;
    }
}

impl Obey<Move> for AIUpdateInterface {
    fn obey(
        &self,
        mind: &mut Mind,
        mut own: Controls<'_>,
        order: &Move,
        cx: &mut Context<'_>,
    ) -> Reply {
        self.travel(mind, order.to, Task::Move, &mut own, cx)
    }
}

impl Obey<AttackMove> for AIUpdateInterface {
    fn obey(
        &self,
        mind: &mut Mind,
        mut own: Controls<'_>,
        order: &AttackMove,
        cx: &mut Context<'_>,
    ) -> Reply {
        self.travel(mind, order.to, Task::AttackMove, &mut own, cx)
    }
}

impl Obey<Guard> for AIUpdateInterface {
    fn obey(
        &self,
        mind: &mut Mind,
        mut own: Controls<'_>,
        order: &Guard,
        cx: &mut Context<'_>,
    ) -> Reply {
        self.travel(mind, order.at, Task::Guard, &mut own, cx)
    }
}

impl Obey<Stop> for AIUpdateInterface {
    fn obey(
        &self,
        mind: &mut Mind,
        mut own: Controls<'_>,
        _: &Stop,
        cx: &mut Context<'_>,
    ) -> Reply {
        cx.finish_order();
        self.begin(mind, Task::Idle, &mut own, cx)
    }
}

impl Obey<Attack> for AIUpdateInterface {
    fn obey(
        &self,
        mind: &mut Mind,
        mut own: Controls<'_>,
        order: &Attack,
        cx: &mut Context<'_>,
    ) -> Reply {
        let controls = &mut own;
        if let Err(reason) = self.can_attack(order.target, controls, cx) {
            return match last_seen(order.target, cx).filter(|_| controls.shooter().is_some()) {
                Some(place) => self.travel(mind, place, Task::AttackMove, controls, cx),
                None => Reply::Refused(reason),
            };
        }
        let reply = self.begin(mind, Task::Attack, controls, cx);
        self.attack(order.target, mind, controls, cx);
        reply
    }
}

impl On<TeamChanged> for AIUpdateInterface {
    fn on(&self, mind: &mut Mind, own: Controls<'_>, _: &TeamChanged, cx: &mut Context<'_>) {
        self.obey(mind, own, &Stop, cx);
    }
}

impl On<Death> for AIUpdateInterface {
    fn on(&self, mind: &mut Mind, own: Controls<'_>, _: &Death, _: &mut Context<'_>) {
        *mind = Mind::default();
        own.looks.insert(condition::DYING);
    }
}
