//! The implicit module that stuns an object while a shock wave has it in the air.

use phalanx_core::prelude::*;

use crate::model::{Shock, Velocity, disable, is_aloft, kind, status};

/// How often it looks whether it has landed.
const PERIOD: Ticks = Ticks(5);

/// Sent to itself, which spares every unit a wake column.
#[derive(State, Clone)]
pub(super) struct Recover;

pub(super) struct ShockStun;

pub(super) fn attach(setup: &mut Setup<'_>) {
    if setup.part::<Velocity>().is_some() && (setup.is(kind::INFANTRY) || setup.is(kind::VEHICLE)) {
        setup.attach("Footing", ShockStun);
    }
}

impl Module for ShockStun {
    type State = ();
    type Own<'a> = (&'a Position, &'a mut Flags<Status>);
}

impl On<Shock> for ShockStun {
    fn on(&self, (): &mut (), (_, flags): Self::Own<'_>, _: &Shock, cx: &mut Context<'_>) {
        if Shock::moves(flags) && !flags.has(status::STUNNED) {
            disable(flags, status::STUNNED, true, cx);
            cx.send_after(PERIOD, cx.id(), Recover);
        }
    }
}

impl On<Recover> for ShockStun {
    fn on(&self, (): &mut (), (at, flags): Self::Own<'_>, _: &Recover, cx: &mut Context<'_>) {
        if is_aloft(cx.world(), at.0) && Shock::moves(flags) {
            cx.send_after(PERIOD, cx.id(), Recover);
        } else {
            disable(flags, status::STUNNED, false, cx);
        }
    }
}
