//! Orders that also go to those who fight on an object's behalf.

use std::marker::PhantomData;

use phalanx_core::prelude::*;
use phalanx_core::{CurrentOrder, OrderDispatcher, OrderTerms, Visit};

use crate::model::{
    Attack, AttackGround, CommandsSpawns, PASS_ON, RiderList, SpawnList, Stop, riders, serial,
    status,
};

/// Passes an order on to the riders who may fire, and with `SPAWNS` to spawns without free will. The
/// object itself is asked next.
struct Relay<O, const SPAWNS: bool>(PhantomData<fn(O)>);

impl<O: Order, const SPAWNS: bool> OrderDispatcher for Relay<O, SPAWNS> {
    type Order = O;

    fn new(template: &Template) -> Option<Self> {
        let has_spawns = SPAWNS && template.facet::<CommandsSpawns>().is_some();
        (has_spawns || template.part::<RiderList>().is_some()).then_some(Self(PhantomData))
    }

    fn dispatch(&self, order: &O, _: OrderTerms, object: &mut Visit<'_>) -> Reply {
        let (is_shut_in, template) =
            (object.status().has(status::ENCLOSED), object.context().template());
        let riders = object.part::<RiderList>().into_iter().flat_map(|list| &list.riders);
        let mut told: Vec<_> =
            riders.filter(|it| it.seat.armed && !is_shut_in).map(|it| it.id).collect();
        if SPAWNS && template.facet::<CommandsSpawns>().is_some() {
            told.extend(object.part::<SpawnList>().into_iter().flat_map(|list| &list.0));
        }
        told.into_iter().for_each(|id| _ = object.context().order(id, order.clone()));
        PASS_ON
    }
}

/// Ends the attacks that riders have joined, now that their host has another order.
pub(super) fn call_off_riders(simulation: &mut Simulation, host: ObjectId) {
    let attacks = |id| {
        simulation
            .get::<CurrentOrder>(id)
            .is_some_and(|it| it.is::<Attack>() || it.is::<AttackGround>())
    };
    let mut told = riders(simulation, host);
    told.retain(|&id| attacks(id) && !attacks(host));
    told.into_iter().for_each(|id| serial::order(simulation, id, Stop));
}

pub(super) fn register(registry: &mut Registry) {
    // A spawner shares its victim anyway.
    registry.order_dispatcher::<Relay<Attack, false>>("relay attack");
    registry.order_dispatcher::<Relay<AttackGround, true>>("relay attack on the ground");
    registry.order_dispatcher::<Relay<Stop, true>>("relay stop");
}
