//! Answering a hit: the implicit module that calls for help, and what an AI does on the call.

use phalanx_core::prelude::*;

use super::controls::Controls;
use super::state::{AiState, Duty, Restraint, Task};
use super::update::AIUpdateInterface;
use crate::model::{AiData, RangeStatus, SetStatus, Succeeds, Succession, host_of, kind, status};
use crate::paths::can_reach_for;

/// An object calls at most once in this many milliseconds.
const CALL_PERIOD: u32 = 500;
/// Among more friends than this, it calls a sample.
const MOST_CALLED: usize = 32;

/// Tells an AI who has hit its object, or a friend.
#[derive(State, Clone, Copy)]
pub(super) struct Provoked {
    attacker: ObjectId,
    is_own_hit: bool,
}

/// Calls on the idle units around its object when that is hit.
pub(super) struct Alarm {
    reach: f32,
    period: Ticks,
}

pub(crate) fn attach_alarm(setup: &mut Setup<'_>) {
    if setup.part::<Health>().is_some() && !setup.is(kind::PROJECTILE) && !setup.is(kind::DRONE) {
        let radius = setup
            .globals::<AiData>()
            .0
            .retaliation_friends_radius
            .unwrap_or(12.0 * setup.scale().cell);
        let reach = radius.clamp(0.0, 1e9) + setup.geometry().circle_radius();
        setup.attach("Alarm", Alarm { reach, period: setup.scale().milliseconds(CALL_PERIOD) });
    }
}

impl Module for Alarm {
    /// When it may call again.
    type State = Tick;
    type Own<'a> = (&'a Position, &'a Flags<Status>);
}

impl Damage for Alarm {
    #[inline]
    fn damaged(
        &self,
        quiet_until: &mut Tick,
        (at, flags): Self::Own<'_>,
        wound: &Wound,
        cx: &mut Context<'_>,
    ) {
        if cx.tick() >= *quiet_until
            && !matches!(wound.impact, Impact::Healed(_))
            && self.call(wound.hit, at, flags, cx).is_some()
        {
            *quiet_until = cx.tick() + self.period;
        }
    }
}

impl Alarm {
    fn call(
        &self,
        hit: Hit,
        at: &Position,
        flags: &Flags<Status>,
        cx: &mut Context<'_>,
    ) -> Option<()> {
        let (world, team) = (cx.world(), cx.team());
        let attacker =
            hit.source.filter(|_| world.teams().relation(team, hit.team) == Relation::Enemy)?;
        if !flags.has(status::BUSY) {
            cx.send(cx.id(), Provoked { attacker, is_own_hit: true });
        }
        let friends =
            world.near(at.xy(), self.reach).allies_of(team).living().status(status::ALERT, true);
        let mut call = |friend: phalanx_core::Neighbor<'_>| {
            if friend.index() != cx.id().index() {
                cx.send(friend.seen().id(), Provoked { attacker, is_own_hit: false });
            }
        };
        match friends.few(MOST_CALLED) {
            Some(all) => all.for_each(&mut call),
            None => friends.sample().for_each(call),
        }
        Some(())
    }
}

impl On<Succeeds> for Alarm {
    fn on(&self, _: &mut Tick, _: Self::Own<'_>, &Succeeds(old): &Succeeds, cx: &mut Context<'_>) {
        cx.defer(Succession { old, new: cx.id() });
    }
}

impl AiState {
    #[inline]
    fn is_idle(&self) -> bool {
        self.task == Task::Idle && !self.fighting
    }
}

impl AIUpdateInterface {
    /// Lets its friends find it again. They clear the status themselves, so an order costs nothing.
    #[inline]
    pub(super) fn stay_alert(
        &self,
        state: &AiState,
        controls: &Controls<'_>,
        cx: &mut Context<'_>,
    ) {
        if state.is_idle() && self.unit.retaliates && !controls.status.has(status::ALERT) {
            cx.defer(SetStatus(cx.id(), status::ALERT, true));
        }
    }

    /// The tick at which a chase that begins now is given up.
    pub(super) fn patience(&self, cx: &Context<'_>) -> Tick {
        cx.tick()
            + self
                .unit
                .tuning
                .0
                .guard_chase_units_duration
                .unwrap_or(cx.content().scale().milliseconds(10_000))
    }

    /// Whether an answer has led it, or its enemy at `place`, too far from its post.
    #[cold]
    pub(super) fn has_strayed(
        &self,
        post: Vec2,
        place: Vec2,
        controls: &Controls<'_>,
        cx: &Context<'_>,
    ) -> bool {
        let (tuning, sight) = (&self.unit.tuning.0, self.sight(controls, cx));
        controls.at().distance(post) > tuning.inner * sight
            || place.distance(post) > (tuning.inner + tuning.outer) * sight
    }

    /// Whom it would go for from a post, if it can hurt and reach the attacker or what that fires from.
    fn culprit<'a>(
        &self,
        attacker: ObjectId,
        post: Vec2,
        controls: &Controls<'_>,
        cx: &Context<'a>,
    ) -> Option<Seen<'a>> {
        let (world, flags) = (cx.world(), controls.status);
        let is_hidden = flags.has(status::STEALTHED) && !flags.has(status::DETECTED);
        let is_stuck = flags.has(status::HELD) && !flags.has(status::DEPLOYED);
        let is_taken_up = [status::DEAD, status::DISABLED, status::IS_USING_ABILITY]
            .iter()
            .any(|&it| flags.has(it));
        if is_hidden || is_stuck || is_taken_up || controls.holds_fire() {
            return None;
        }
        let enemy = world.object(host_of(world, attacker).unwrap_or(attacker))?;
        let place = enemy.position().truncate();
        let is_fair_game = world.relation(cx.team(), &enemy) == Relation::Enemy
            && !enemy.has(status::AIRBORNE_TARGET)
            && world.sees(cx.team(), &enemy)
            && !self.has_strayed(post, place, controls, cx);
        let shooter = controls.shooter(cx).filter(|_| is_fair_game)?;
        let is_in_range = self.unit.arsenal.as_deref()?.assess(&shooter, &enemy, false, true)?
            == RangeStatus::InRange;
        (is_in_range || can_reach_for(world, cx.template(), cx.team(), controls.at(), place))
            .then_some(enemy)
    }
}

impl On<Provoked> for AIUpdateInterface {
    fn on(
        &self,
        state: &mut AiState,
        mut own: Controls<'_>,
        call: &Provoked,
        cx: &mut Context<'_>,
    ) {
        let is_idle =
            state.is_idle() && own.errand.as_deref().is_none_or(|it| it.mission().is_none());
        if !is_idle && !call.is_own_hit {
            return cx.defer(SetStatus(cx.id(), status::ALERT, false));
        }
        let post = match state.task {
            Task::Idle if is_idle && self.unit.retaliates => own.at(),
            Task::Guard(post)
                if !state.fighting && self.unit.mobile && self.unit.enters_on_guard.is_none() =>
            {
                post
            }
            _ => return,
        };
        let Some(enemy) = self.culprit(call.attacker, post, &own, cx) else { return };
        let distance = enemy.position().truncate().distance(post);
        let is_too_far = match (state.restraint, state.duty()) {
            (Restraint::StaysWithin(most), _) => distance > most,
            (_, Some(Duty::Retaliation(_))) => false,
            _ => !is_idle && distance > self.unit.tuning.0.inner * self.sight(&own, cx),
        };
        if is_too_far {
            return;
        }
        if is_idle {
            (state.task, state.duty) =
                (Task::Guard(post), Some(Box::new(Duty::Retaliation(Tick(0)))));
        }
        self.engage(enemy.id(), true, state, &mut own, cx);
        cx.sleep(Sleep::NONE);
    }
}
