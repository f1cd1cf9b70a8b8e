//! Who rides where, and what riding does to an object.

use std::collections::BTreeMap;

use crate::Seat;
use phalanx_core::Veterancy;
use phalanx_core::prelude::*;

use crate::{WeaponBonus, bonus, serial, status};

/// The facet that says how a container treats its riders. A CONTAIN class may set it in `install`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Hatch {
    /// The wait between two riders who are told to leave.
    pub exit_delay: Ticks,
    /// Whether they wait for as long as it is in the air.
    pub waits_for_ground: bool,
    /// Whether they leave with its velocity.
    pub passes_velocity: bool,
    /// Whether they have its weapon bonuses.
    pub passes_bonuses: bool,
    /// A weapon bonus that they have.
    pub bonus: Option<Id<WeaponBonus>>,
    /// How far above it exposed riders are.
    pub perch: f32,
    /// What becomes of them if it dies in the air, over water or on a cliff.
    pub(super) trapped: Fate,
    /// Whether they pass their experience on to it.
    pub(super) takes_experience: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Fate {
    #[default]
    Killed,
    Removed,
    Dropped,
}

impl Hatch {
    pub(super) fn of(template: Option<&Template>) -> Self {
        template.and_then(Template::facet).copied().unwrap_or_default()
    }
}

/// The facet of a flying container that comes down for riders to get in or out.
pub(crate) struct Lands;

/// Heard by a container's modules after a rider has got in.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Boarded {
    /// Who.
    pub rider: ObjectId,
}

/// Heard by a container's modules after a rider has left, died or been removed.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Alighted {
    /// Who.
    pub rider: ObjectId,
}

/// Tells a container that serial code has changed its [`Hold`] in some other way.
#[derive(State, Clone)]
pub(super) struct Stirred;

/// A container's riders. It is signalled after each change.
#[derive(State, Clone, Default)]
pub(crate) struct Hold {
    /// In the order they came.
    pub(crate) riders: Vec<Rider>,
    /// Someone is on the way to get in, and should be there by this tick.
    pub(crate) hailed_until: Tick,
    /// Whether it belongs to its riders' player only for as long as they stay.
    pub(crate) is_borrowed: bool,
    /// Whether an upgrade lets riders fire.
    pub(super) unleashed: bool,
    /// How many have ever left, so that each is put down somewhere else.
    pub(super) departures: u32,
}

impl Part for Hold {}

#[derive(State, Clone)]
pub(crate) struct Rider {
    pub(crate) id: ObjectId,
    pub(crate) seat: Seat,
    /// From the container's position.
    pub(crate) offset: Vec3,
    pub(crate) is_leaving: bool,
    pub(crate) is_on_rope: bool,
    pub(super) template: TemplateId,
    pub(super) team: Team,
    pub(super) since: Tick,
    pub(super) was_intangible: bool,
    /// The weapon bonuses that it has from the container.
    pub(super) borrowed: Flags<WeaponBonus>,
}

/// Each rider's container.
#[derive(State, Clone, Default)]
pub(crate) struct Seats(pub(super) BTreeMap<ObjectId, ObjectId>);

impl WorldModule<Simulation> for Seats {}

/// The object that another one rides in.
pub fn container_of(simulation: &Simulation, rider: ObjectId) -> Option<ObjectId> {
    simulation.modules().get::<Seats>()?.0.get(&rider).copied()
}

/// [`container_of`], for a module.
pub(crate) fn host_of(world: View<'_>, rider: ObjectId) -> Option<ObjectId> {
    world.module::<Seats>()?.0.get(&rider).copied()
}

/// The living riders of an object, in the order they came.
pub fn riders(simulation: &Simulation, host: ObjectId) -> Vec<ObjectId> {
    let all = simulation.get::<Hold>(host).into_iter().flat_map(|hold| &hold.riders);
    all.map(|rider| rider.id).filter(|&id| simulation.get(id).is_some_and(serial::lives)).collect()
}

fn nth_rider(simulation: &Simulation, host: ObjectId, index: usize) -> Option<&Rider> {
    simulation.get::<Hold>(host)?.riders.get(index)
}

/// Brings the riders to where their container is.
pub(super) fn convey(simulation: &mut Simulation, host: ObjectId) {
    let Some((at, heading)) = serial::pose(simulation, host) else { return };
    for index in 0.. {
        let Some(&Rider { id, offset, seat, .. }) = nth_rider(simulation, host, index) else {
            return;
        };
        serial::put(simulation, id, at + offset);
        if seat.exposed
            && !seat.armed
            && let Some(own) = simulation.get_mut::<Heading>(id)
        {
            own.0 = heading;
        }
        convey(simulation, id);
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
        if let Some(hold) = simulation.get_mut::<Hold>(host) {
            hold.riders[index].borrowed = borrowed;
        }
        refresh(simulation, rider.id);
    }
    convey(simulation, host);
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
