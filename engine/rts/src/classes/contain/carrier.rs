//! The implicit module of every container, which sleeps while that is empty.

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use super::boarding::Stow;
use super::leaving::{muster, remove_riders, turn_out};
use super::riding::convey;
use crate::model::{
    Alighted, Attack, Boarded, ContainInterface, Disembark, Drive, EjectsRiders, Evacuate, Hatch,
    Hold, Lands, Load, Motion, Stirred, Unload, WeaponBonus, condition, is_aloft, kind, refusal,
    riders, serial, status,
};

/// How often it checks that its riders live, and passes its bonuses on.
const ROLL_CALL: Ticks = Ticks(8);

pub(super) struct Carrier {
    hatch: Hatch,
    can_move: bool,
}

#[derive(State, Clone, Default)]
pub(super) struct Log {
    position: Vec3,
    heading: Vec2,
    roll_call_at: Tick,
    next_exit_at: Tick,
}

pub(crate) fn attach_carrier(setup: &mut Setup<'_>) {
    if setup.has_interface::<ContainInterface>() {
        let mut hatch = setup.facet::<Hatch>().copied().unwrap_or_default();
        hatch.waits_for_ground |= setup.facet::<Lands>().is_some();
        if hatch.passes_bonuses && setup.part::<Flags<WeaponBonus>>().is_none() {
            setup.set_part(Flags::<WeaponBonus>::new());
        }
        let can_move = !setup.is(kind::IMMOBILE)
            || setup.part::<Motion>().is_some()
            || Drive::of(setup).is_some();
        setup.attach("Carrier", Carrier { hatch, can_move });
    }
}

#[derive(Parts)]
pub(super) struct CarrierParts<'a> {
    hold: &'a Hold,
    position: &'a Position,
    heading: &'a Heading,
    flags: &'a Flags<Status>,
    looks: &'a mut Flags<Condition>,
}

impl Module for Carrier {
    type State = Log;
    type Own<'a> = CarrierParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.on_removal(remove_riders);
        setup.set_facet(EjectsRiders(turn_out));
    }
}

impl Update for Carrier {
    // After whatever moves it.
    const STAGE: Stage = Stage::Weapons;
    const STARTS_ASLEEP: bool = true;
    const WHILE_DISABLED: bool = true;

    fn update(&self, log: &mut Log, own: CarrierParts<'_>, cx: &mut Context<'_>) -> Sleep {
        let (CarrierParts { hold, position: at, heading, looks, .. }, world, now) =
            (own, cx.world(), cx.tick());
        looks.set(condition::LOADED, !hold.riders.is_empty());
        if hold.riders.is_empty() {
            return Sleep::Forever;
        }
        if (log.position, log.heading) != (at.0, heading.0) {
            (log.position, log.heading) = (at.0, heading.0);
            cx.defer(Upkeep::Convey(cx.id()));
        }
        if now >= log.roll_call_at {
            log.roll_call_at = now + ROLL_CALL;
            let lives = |id| world.object(id).is_some_and(|rider| rider.is_alive());
            if self.hatch.passes_bonuses || !hold.riders.iter().all(|rider| lives(rider.id)) {
                cx.defer(Upkeep::Muster(cx.id()));
            }
        }
        let mut leaving = hold.riders.iter().filter(|rider| rider.is_leaving).peekable();
        let is_unloading = leaving.peek().is_some();
        if is_unloading && !(self.hatch.waits_for_ground && is_aloft(world, at.0)) {
            for rider in leaving {
                if now >= log.next_exit_at {
                    log.next_exit_at = now + self.hatch.exit_delay;
                    cx.defer(Disembark { rider: rider.id });
                }
            }
        }
        if self.can_move || is_unloading { Sleep::NONE } else { Sleep::Until(log.roll_call_at) }
    }
}

fn stir(cx: &mut Context<'_>) {
    cx.signal::<Hold>();
    cx.sleep(Sleep::NONE);
}

impl On<Boarded> for Carrier {
    fn on(&self, _: &mut Log, _: CarrierParts<'_>, _: &Boarded, cx: &mut Context<'_>) {
        stir(cx);
    }
}

impl On<Alighted> for Carrier {
    fn on(&self, _: &mut Log, _: CarrierParts<'_>, _: &Alighted, cx: &mut Context<'_>) {
        stir(cx);
    }
}

impl On<Stirred> for Carrier {
    fn on(&self, _: &mut Log, _: CarrierParts<'_>, _: &Stirred, cx: &mut Context<'_>) {
        stir(cx);
    }
}

impl On<Load> for Carrier {
    fn on(&self, _: &mut Log, _: CarrierParts<'_>, load: &Load, cx: &mut Context<'_>) {
        cx.defer(Stow(cx.id(), *load));
    }
}

impl On<Death> for Carrier {
    fn on(
        &self,
        _: &mut Log,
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
        _: &mut Log,
        CarrierParts { hold, .. }: CarrierParts<'_>,
        _: &TeamChanged,
        cx: &mut Context<'_>,
    ) {
        if hold.riders.iter().any(|rider| rider.team != cx.team()) {
            cx.defer(Unload::Surrender(cx.id()));
        }
    }
}

impl Obey<Evacuate> for Carrier {
    fn obey(
        &self,
        _: &mut Log,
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
        _: &mut Log,
        CarrierParts { hold, .. }: CarrierParts<'_>,
        order: &Attack,
        cx: &mut Context,
    ) -> Reply {
        match relay(hold, order, cx) {
            true => Reply::Done,
            false => Reply::Refused(refusal::NO_RIDER_CAN_ATTACK),
        }
    }
}

/// Passes an order on to the riders who may fire, and tells whether there are any.
pub(super) fn relay(hold: &Hold, order: &Attack, cx: &mut Context<'_>) -> bool {
    let any = hold.riders.iter().any(|rider| rider.seat.armed);
    if any {
        cx.defer(Upkeep::Relay(cx.id(), *order));
    }
    any
}

#[derive(State, Clone)]
pub(super) enum Upkeep {
    Convey(ObjectId),
    Muster(ObjectId),
    Relay(ObjectId, Attack),
}

impl Effect for Upkeep {
    fn apply(&self, simulation: &mut Simulation) {
        match *self {
            Self::Convey(host) => convey(simulation, host),
            Self::Muster(host) => muster(simulation, host),
            Self::Relay(host, order) => {
                let mut armed = riders(simulation, host);
                armed.retain(|&id| !serial::has(simulation, id, status::NO_ATTACK));
                simulation.order(Command::new(armed, order)).ok();
            }
        }
    }
}
