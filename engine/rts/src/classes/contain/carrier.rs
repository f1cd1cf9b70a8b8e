//! The implicit module of every container, which sleeps while that is empty.

use phalanx_core::event::OrderBegan;
use phalanx_core::prelude::*;
use phalanx_core::{CurrentOrder, RelationsChanged, TeamChanged};

use super::boarding::SpawnRider;
use super::leaving::{drop_lost_riders, eject_riders, remove_riders};
use super::relay::call_off_riders;
use super::reseating;
use super::riding::move_riders;
use crate::model::{
    Alighted, Attack, AttackGround, Boarded, ContainInterface, DisabledChanged, Disembark, Drive,
    EjectsRiders, Evacuate, Hatch, LandsForRiders, Load, Motion, RiderList, RidersChanged, Stop,
    Unload, condition, is_aloft, kind, refusal, status,
};

/// How often it checks that its riders live, and passes its bonuses on.
const CHECK_PERIOD: Ticks = Ticks(8);

pub(super) struct Carrier {
    hatch: Hatch,
    can_move: bool,
}

#[derive(State, Clone, Default)]
#[state(name = "Log")]
pub(super) struct CarrierState {
    position: Vec3,
    heading: Vec2,
    roll_call_at: Tick,
    next_exit_at: Tick,
    /// When it began on an order to let its riders out.
    unloads_since: Option<Tick>,
}

pub(crate) fn attach_carrier(setup: &mut Setup<'_>) {
    setup.after_template_change(reseating::follow_change);
    if setup.has_interface::<ContainInterface>() {
        let mut hatch = setup.facet::<Hatch>().copied().unwrap_or_default();
        hatch.waits_for_ground |= setup.facet::<LandsForRiders>().is_some();
        let can_move = hatch.is_mobile == Some(true)
            || !setup.is(kind::IMMOBILE)
            || setup.part::<Motion>().is_some()
            || Drive::of(setup).is_some();
        setup.attach("Carrier", Carrier { hatch, can_move });
    }
}

#[derive(Parts)]
pub(super) struct CarrierParts<'a> {
    rider_list: &'a RiderList,
    position: &'a Position,
    heading: &'a Heading,
    flags: &'a Flags<Status>,
    looks: &'a mut Flags<Condition>,
    order: &'a CurrentOrder,
}

impl Module for Carrier {
    type State = CarrierState;
    type Own<'a> = CarrierParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.on_removal(remove_riders);
        setup.before_template_change(reseating::clear_out);
        setup.set_facet(EjectsRiders(eject_riders));
    }
}

impl Update for Carrier {
    // After whatever moves it.
    const STAGE: Stage = Stage::Weapons;
    const STARTS_ASLEEP: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(
        &self,
        state: &mut CarrierState,
        own: CarrierParts<'_>,
        cx: &mut Context<'_>,
    ) -> Sleep {
        let (CarrierParts { rider_list, position: at, heading, looks, order, .. }, world, now) =
            (own, cx.world(), cx.tick());
        looks.set(condition::LOADED, !rider_list.riders.is_empty());
        // The riders are told in the course of that tick.
        let is_done =
            |since: &mut Tick| now > *since && !rider_list.riders.iter().any(|it| it.is_leaving);
        if state.unloads_since.take_if(is_done).is_some()
            && (order.is::<Evacuate>() || order.id().is_none())
        {
            cx.finish_order();
        }
        if rider_list.riders.is_empty() && state.unloads_since.is_none() {
            return Sleep::Forever;
        }
        if (state.position, state.heading) != (at.0, heading.0)
            && self.hatch.is_mobile != Some(false)
        {
            (state.position, state.heading) = (at.0, heading.0);
            cx.defer(CarrierTask::MoveRiders(cx.id()));
        }
        if now >= state.roll_call_at {
            state.roll_call_at = now + CHECK_PERIOD;
            let lives = |id| world.object(id).is_some_and(|rider| rider.is_alive());
            if self.hatch.passes_bonuses || !rider_list.riders.iter().all(|rider| lives(rider.id)) {
                cx.defer(CarrierTask::DropLostRiders(cx.id()));
            }
        }
        let mut leaving = rider_list.riders.iter().filter(|rider| rider.is_leaving).peekable();
        let is_unloading = leaving.peek().is_some();
        if is_unloading && !(self.hatch.waits_for_ground && is_aloft(world, at.0)) {
            for rider in leaving {
                if now >= state.next_exit_at {
                    state.next_exit_at = now + self.hatch.exit_delay;
                    cx.defer(Disembark { rider: rider.id });
                }
            }
        }
        if self.can_move || is_unloading || state.unloads_since.is_some() {
            Sleep::NONE
        } else {
            Sleep::Until(state.roll_call_at)
        }
    }
}

fn wake_up(cx: &mut Context<'_>) {
    cx.signal::<RiderList>();
    cx.sleep(Sleep::NONE);
}

impl On<Boarded> for Carrier {
    fn on(&self, _: &mut CarrierState, _: CarrierParts<'_>, _: &Boarded, cx: &mut Context<'_>) {
        wake_up(cx);
    }
}

impl On<Alighted> for Carrier {
    fn on(&self, _: &mut CarrierState, _: CarrierParts<'_>, _: &Alighted, cx: &mut Context<'_>) {
        wake_up(cx);
    }
}

impl On<RidersChanged> for Carrier {
    fn on(
        &self,
        _: &mut CarrierState,
        _: CarrierParts<'_>,
        _: &RidersChanged,
        cx: &mut Context<'_>,
    ) {
        cx.defer(CarrierTask::DropLostRiders(cx.id()));
        wake_up(cx);
    }
}

impl On<Load> for Carrier {
    fn on(&self, _: &mut CarrierState, _: CarrierParts<'_>, load: &Load, cx: &mut Context<'_>) {
        cx.defer(SpawnRider(cx.id(), *load));
    }
}

impl On<Death> for Carrier {
    fn on(
        &self,
        _: &mut CarrierState,
        CarrierParts { looks, .. }: CarrierParts<'_>,
        _: &Death,
        cx: &mut Context<'_>,
    ) {
        looks.remove(condition::LOADED);
        // Also when it is empty, since someone may get in earlier in this tick's serial work.
        cx.defer(Unload::Abandon(cx.id()));
    }
}

impl On<TeamChanged> for Carrier {
    fn on(
        &self,
        _: &mut CarrierState,
        CarrierParts { rider_list, .. }: CarrierParts<'_>,
        _: &TeamChanged,
        cx: &mut Context<'_>,
    ) {
        if rider_list.riders.iter().any(|rider| rider.team != cx.team()) {
            cx.defer(Unload::Surrender(cx.id()));
        }
    }
}

impl On<RelationsChanged> for Carrier {
    fn on(
        &self,
        _: &mut CarrierState,
        own: CarrierParts<'_>,
        _: &RelationsChanged,
        cx: &mut Context<'_>,
    ) {
        for rider in &own.rider_list.riders {
            if cx.world().teams().relation(rider.team, cx.team()) == Relation::Enemy {
                cx.defer(Disembark { rider: rider.id });
            }
        }
    }
}

impl Obey<Evacuate> for Carrier {
    fn obey(
        &self,
        state: &mut CarrierState,
        own: CarrierParts<'_>,
        _: &Evacuate,
        cx: &mut Context<'_>,
    ) -> Reply {
        if own.flags.has(status::ENCLOSED) {
            return Reply::Refused(refusal::CONTAINED);
        }
        if own.flags.has(status::UNDER_CONSTRUCTION) {
            return Reply::Refused(refusal::UNDER_CONSTRUCTION);
        }
        cx.defer(Unload::Evacuate(cx.id()));
        // One that is under way goes on, and lets them out as it goes.
        if own.order.id().is_some()
            || (self.hatch.waits_for_ground && is_aloft(cx.world(), own.position.0))
        {
            return Reply::Done;
        }
        state.unloads_since = Some(cx.tick());
        cx.sleep(Sleep::NONE);
        Reply::Begun
    }
}

/// Only a container that cannot do these by itself is asked. Its riders have been told already.
macro_rules! leaves_to_riders {
($($order:ty),*) => {$(
impl Obey<$order> for Carrier {
fn obey(&self, _: &mut CarrierState, own: CarrierParts<'_>, _: &$order, _: &mut Context<'_>) -> Reply {
let is_armed = own.rider_list.riders.iter().any(|rider| rider.seat.armed);
if is_armed { Reply::Done } else { Reply::Refused(refusal::NO_RIDER_CAN_ATTACK) }
}
}
)*};
}

leaves_to_riders!(Attack, AttackGround, Stop);

impl On<OrderBegan> for Carrier {
    fn on(
        &self,
        _: &mut CarrierState,
        own: CarrierParts<'_>,
        began: &OrderBegan,
        cx: &mut Context<'_>,
    ) {
        let is_relayed = [Attack::NAME, AttackGround::NAME, Stop::NAME].contains(&&*began.order);
        if !is_relayed && own.rider_list.riders.iter().any(|rider| rider.seat.armed) {
            cx.defer(CarrierTask::EndAttacks(cx.id()));
        }
    }
}

impl On<DisabledChanged> for Carrier {
    fn on(
        &self,
        _: &mut CarrierState,
        own: CarrierParts<'_>,
        _: &DisabledChanged,
        cx: &mut Context<'_>,
    ) {
        if !own.rider_list.riders.is_empty() {
            cx.defer(CarrierTask::DropLostRiders(cx.id()));
        }
    }
}

#[derive(State, Clone)]
#[state(name = "Upkeep")]
pub(super) enum CarrierTask {
    #[state(name = "Convey")]
    MoveRiders(ObjectId),
    #[state(name = "Muster")]
    DropLostRiders(ObjectId),
    EndAttacks(ObjectId),
}

impl Effect for CarrierTask {
    fn apply(&self, simulation: &mut Simulation) {
        match *self {
            Self::EndAttacks(host) => call_off_riders(simulation, host),
            Self::MoveRiders(host) => move_riders(simulation, host),
            Self::DropLostRiders(host) => drop_lost_riders(simulation, host),
        }
    }
}
