//! What riding does to an object: its place, its statuses and its bonuses.

use phalanx_core::Veterancy;
use phalanx_core::prelude::*;

use crate::model::{
    Alighted, ContainerIndex, Hatch, Ladder, Rider, RiderList, bonus, disables_dependents,
    is_for_weapons, serial, set_status, status,
};

fn nth_rider(simulation: &Simulation, host: ObjectId, index: usize) -> Option<&Rider> {
    simulation.get::<RiderList>(host)?.riders.get(index)
}

/// Brings the riders to where their container is.
pub(super) fn move_riders(simulation: &mut Simulation, host: ObjectId) {
    move_from(simulation, host, 0);
}

/// Does for the last rider alone what its seat asks.
pub(super) fn seat_newcomer(simulation: &mut Simulation, host: ObjectId) {
    let last = simulation.get::<RiderList>(host).map_or(0, |it| it.riders.len().saturating_sub(1));
    move_from(simulation, host, last);
    refresh_from(simulation, host, last);
}

fn move_from(simulation: &mut Simulation, host: ObjectId, first: usize) {
    let Some((at, heading)) = serial::pose(simulation, host) else { return };
    for index in first.. {
        let Some(&Rider { id, offset, seat, .. }) = nth_rider(simulation, host, index) else {
            return;
        };
        serial::set_position(simulation, id, at + offset);
        if seat.exposed
            && !seat.armed
            && let Some(own) = simulation.get_mut::<Heading>(id)
        {
            own.0 = heading;
        }
        move_riders(simulation, id);
    }
}

/// Gives the riders the places, statuses and bonuses that go with their seats.
pub(crate) fn refresh(simulation: &mut Simulation, host: ObjectId) {
    refresh_from(simulation, host, 0);
}

fn refresh_from(simulation: &mut Simulation, host: ObjectId, first: usize) {
    let hatch = Hatch::of(simulation.template_of(host));
    let is_shut_in = serial::has(simulation, host, status::ENCLOSED);
    let is_silenced = simulation.get(host).is_some_and(disables_dependents);
    let own = simulation.stats(host).stacks().iter().map(|stack| stack.modifier);
    let is_passed = |&each: &_| {
        hatch.passes_bonuses && simulation.content().definition(each).is_some_and(is_for_weapons)
    };
    let mut lent: Flags<_> = own.filter(is_passed).collect();
    lent.extend(hatch.bonus);
    // These follow each weapon's own run of shots.
    lent.remove(bonus::CONTINUOUS_FIRE_MEAN);
    lent.remove(bonus::CONTINUOUS_FIRE_FAST);

    for index in first.. {
        let Some(rider) = nth_rider(simulation, host, index).cloned() else { break };
        if let Some(flags) = simulation.get_mut::<Flags<Status>>(rider.id) {
            flags.extend([status::CONTAINED, status::HELD, status::NO_COLLISIONS]);
            flags.set(status::ENCLOSED, is_shut_in || !rider.seat.exposed);
            flags.set(status::NO_ATTACK, is_shut_in || !rider.seat.armed);
        }
        set_status(simulation, rider.id, status::HOST_DISABLED, is_silenced);
        let borrowed = lend(simulation, &rider, &lent);
        if let Some(rider_list) = simulation.get_mut::<RiderList>(host) {
            rider_list.riders[index].borrowed = borrowed;
        }
        refresh(simulation, rider.id);
    }
    if hatch.is_mobile != Some(false) {
        move_from(simulation, host, first);
    }
}

/// Replaces the bonuses that a rider has borrowed, and gives those that are not its own.
pub(super) fn lend(
    simulation: &mut Simulation,
    rider: &Rider,
    lent: &Flags<Modifier>,
) -> Flags<Modifier> {
    // It may have earned, as it rode, the rank that it had on loan.
    let Veterancy(rank) = simulation.get(rider.id).copied().unwrap_or_default();
    let earned = Ladder::of(simulation.content()).modifiers_of(rank);
    let owed: Flags<_> = rider.borrowed.iter().filter(|each| !earned.contains(each)).collect();
    let stats = simulation.stats(rider.id);
    let new: Flags<_> = lent.iter().filter(|&each| !stats.has(each)).collect();
    // These fail only if the simulation has stopped.
    for returned in owed.iter().filter(|&each| !lent.has(each)) {
        simulation.unmodify(rider.id, returned).ok();
    }
    for each in new.iter() {
        simulation.modify(rider.id, Modify::new(each).for_good()).ok();
    }
    lent.iter().filter(|&each| owed.has(each) || new.has(each)).collect()
}

/// Strikes a rider off its container's list, and leaves it as it is.
pub(super) fn unseat(simulation: &mut Simulation, id: ObjectId) -> Option<Rider> {
    let host = simulation.modules_mut().get_mut::<ContainerIndex>()?.0.remove(&id)?;
    let rider_list = simulation.get_mut::<RiderList>(host)?;
    let rider =
        rider_list.riders.remove(rider_list.riders.iter().position(|rider| rider.id == id)?);
    rider_list.departures = rider_list.departures.wrapping_add(1);
    serial::send(simulation, host, Alighted { rider: id });
    Some(rider)
}
