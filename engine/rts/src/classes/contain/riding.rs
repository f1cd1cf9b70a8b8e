//! What riding does to an object: its place, its statuses and its bonuses.

use phalanx_core::Veterancy;
use phalanx_core::prelude::*;

use crate::model::{
    Alighted, ContainerIndex, Hatch, Rider, RiderList, WeaponBonus, bonus, serial, status,
};

fn nth_rider(simulation: &Simulation, host: ObjectId, index: usize) -> Option<&Rider> {
    simulation.get::<RiderList>(host)?.riders.get(index)
}

/// Brings the riders to where their container is.
pub(super) fn move_riders(simulation: &mut Simulation, host: ObjectId) {
    let Some((at, heading)) = serial::pose(simulation, host) else { return };
    for index in 0.. {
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
    let hatch = Hatch::of(simulation.template_of(host));
    let is_shut_in = serial::has(simulation, host, status::ENCLOSED);
    let passed = simulation.get::<Flags<WeaponBonus>>(host).filter(|_| hatch.passes_bonuses);
    let mut lent = passed.cloned().unwrap_or_default();
    lent.extend(hatch.bonus);
    // These follow each weapon's own run of shots.
    lent.remove(bonus::CONTINUOUS_FIRE_MEAN);
    lent.remove(bonus::CONTINUOUS_FIRE_FAST);

    for index in 0.. {
        let Some(rider) = nth_rider(simulation, host, index).cloned() else { break };
        if let Some(flags) = simulation.get_mut::<Flags<Status>>(rider.id) {
            flags.extend([status::CONTAINED, status::HELD, status::NO_COLLISIONS]);
            flags.set(status::ENCLOSED, is_shut_in || !rider.seat.exposed);
            flags.set(status::NO_ATTACK, is_shut_in || !rider.seat.armed);
        }
        let borrowed = lend(simulation, &rider, &lent);
        if let Some(rider_list) = simulation.get_mut::<RiderList>(host) {
            rider_list.riders[index].borrowed = borrowed;
        }
        refresh(simulation, rider.id);
    }
    move_riders(simulation, host);
}

/// Replaces the bonuses that a rider has borrowed, and gives those that are not its own.
pub(super) fn lend(
    simulation: &mut Simulation,
    rider: &Rider,
    lent: &Flags<WeaponBonus>,
) -> Flags<WeaponBonus> {
    // It may have earned, as it rode, the rank that it had on loan.
    let rank = simulation.get::<Veterancy>(rider.id).map_or(0, |rank| rank.0.index());
    let by_rank = [None, Some(bonus::VETERAN), Some(bonus::ELITE), Some(bonus::HERO)];
    let earned = by_rank.get(rank).copied().flatten();
    let Some(held) = simulation.get_mut::<Flags<WeaponBonus>>(rider.id) else {
        return Flags::new();
    };
    rider.borrowed.iter().for_each(|each| held.set(each, Some(each) == earned));
    let borrowed: Flags<_> = lent.iter().filter(|&each| !held.has(each)).collect();
    held.extend(borrowed.iter());
    borrowed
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
