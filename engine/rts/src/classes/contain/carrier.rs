//! The implicit module of every container, which sleeps while that is empty.

use phalanx_core::prelude::*;
use phalanx_core::{RelationsChanged, TeamChanged};

use super::boarding::SpawnRider;
use super::leaving::{drop_lost_riders, eject_riders, remove_riders};
use super::reseating;
use super::riding::move_riders;
use crate::model::{
    Alighted, Attack, Boarded, ContainInterface, Disembark, Drive, EjectsRiders, Evacuate, Hatch,
    LandsForRiders, Load, Motion, RiderList, RidersChanged, Unload, condition, is_aloft, kind,
    refusal, riders, serial, status,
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
}

pub(crate) fn attach_carrier(setup: &mut Setup<'_>) {
    setup.after_template_change(reseating::follow_change);
    if setup.has_interface::<ContainInterface>() {
        let mut hatch = setup.facet::<Hatch>().copied().unwrap_or_default();
        hatch.waits_for_ground |= setup.facet::<LandsForRiders>().is_some();
        let can_move = !setup.is(kind::IMMOBILE)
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
        let (CarrierParts { rider_list, position: at, heading, looks, .. }, world, now) =
            (own, cx.world(), cx.tick());
        looks.set(condition::LOADED, !rider_list.riders.is_empty());
        if rider_list.riders.is_empty() {
            return Sleep::Forever;
        }
        if (state.position, state.heading) != (at.0, heading.0) {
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
        if self.can_move || is_unloading { Sleep::NONE } else { Sleep::Until(state.roll_call_at) }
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
        _: &mut CarrierState,
        own: CarrierParts<'_>,
        _: &Evacuate,
        cx: &mut Context<'_>,
    ) -> Reply {
        if own.flags.has(status::ENCLOSED) {
            return Reply::Refused(refusal::CONTAINED);
        }
        cx.defer(Unload::Evacuate(cx.id()));
        Reply::Done
    }
}

/// Only a container that cannot attack by itself is asked.
impl Obey<Attack> for Carrier {
    fn obey(
        &self,
        _: &mut CarrierState,
        CarrierParts { rider_list, .. }: CarrierParts<'_>,
        order: &Attack,
        cx: &mut Context,
    ) -> Reply {
        match relay(rider_list, order, cx) {
            true => Reply::Done,
            false => Reply::Refused(refusal::NO_RIDER_CAN_ATTACK),
        }
    }
}

/// Passes an order on to the riders who may fire, and tells whether there are any.
pub(super) fn relay(rider_list: &RiderList, order: &Attack, cx: &mut Context<'_>) -> bool {
    let any = rider_list.riders.iter().any(|rider| rider.seat.armed);
    if any {
        cx.defer(CarrierTask::Relay(cx.id(), *order));
    }
    any
}

#[derive(State, Clone)]
#[state(name = "Upkeep")]
pub(super) enum CarrierTask {
    #[state(name = "Convey")]
    MoveRiders(ObjectId),
    #[state(name = "Muster")]
    DropLostRiders(ObjectId),
    Relay(ObjectId, Attack),
}

impl Effect for CarrierTask {
    fn apply(&self, simulation: &mut Simulation) {
        match *self {
            Self::MoveRiders(host) => move_riders(simulation, host),
            Self::DropLostRiders(host) => drop_lost_riders(simulation, host),
            Self::Relay(host, order) => {
                let mut armed = riders(simulation, host);
                armed.retain(|&id| !serial::has(simulation, id, status::NO_ATTACK));
                simulation.order(Command::new(armed, order)).ok();
            }
        }
    }
}
