//! Getting in. Seats are shared state, so they are given out serially.

use phalanx_core::prelude::*;

use super::riding::seat_newcomer;
use super::takeover::{infiltrate, take_over};
use crate::model::{
    Arrived, Boarded, Boarding, ContainerIndex, Drive, Embark, Enter, EnterAccepted, EnterAttempt,
    EnterNearest, EnterRefused, EnterRequest, Hatch, LandsForRiders, Load, ResetAi, Rider,
    RiderList, RidersChanged, Seat, SpringTrap, StartAs, Traps, container_of, kind, refusal,
    riders, serial, status, would_repair,
};

/// How deep containers may be put inside one another.
const MOST_NESTED: usize = 8;

impl Effect for Embark {
    fn apply(&self, simulation: &mut Simulation) {
        embark(simulation, self.host, self.rider).ok();
    }
}

#[derive(State, Clone)]
#[state(name = "Stow")]
pub(super) struct SpawnRider(pub(super) ObjectId, pub(super) Load);

impl Effect for SpawnRider {
    fn apply(&self, simulation: &mut Simulation) {
        let Self(host, Load { template, rank }) = *self;
        let owner = serial::living_owner(simulation, host);
        let Some((team, (at, heading))) = owner.zip(serial::pose(simulation, host)) else { return };
        let spawn = Spawn::new(template, at).team(team).facing(heading).maker(host);
        let Ok(rider) = simulation.spawn(spawn) else { return };
        serial::send(simulation, rider, StartAs(rank));
        if embark(simulation, host, rider).is_err() {
            simulation.remove(rider).ok();
        }
    }
}

impl Effect for EnterRequest {
    fn apply(&self, simulation: &mut Simulation) {
        let Self { visitor, target } = *self;
        let outcome = EnterAttempt { visitor, target, is_there: false }.try_enter(simulation);
        if outcome.is_ok() && simulation.accept_order(visitor) {
            serial::send(simulation, visitor, EnterAccepted(target));
        }
        serial::refuse_if_failed(simulation, visitor, outcome);
    }
}

impl Effect for EnterAttempt {
    fn apply(&self, simulation: &mut Simulation) {
        if self.is_there
            && (serial::living_owner(simulation, self.visitor).is_none()
                || self.springs_trap(simulation).is_some())
        {
            return;
        }
        let outcome = self.try_enter(simulation);
        if outcome.is_err() {
            serial::send(simulation, self.visitor, EnterRefused(self.target));
        }
        serial::refuse_if_failed(simulation, self.visitor, outcome);
    }
}

impl EnterAttempt {
    /// An enemy sets off a booby trap at the door, and tries again if it lives.
    fn springs_trap(&self, simulation: &mut Simulation) -> Option<()> {
        let &trap = simulation.modules().get::<Traps>()?.0.get(&self.target)?;
        let [planter, intruder] =
            [trap, self.visitor].map(|id| serial::living_owner(simulation, id));
        (simulation.teams().relation(planter?, intruder?) == Relation::Enemy).then_some(())?;
        simulation.modules_mut().get_mut::<Traps>()?.0.remove(&self.target);
        serial::send(simulation, trap, SpringTrap);
        simulation.defer(Ticks(3), self.clone()).ok()
    }

    fn try_enter(&self, simulation: &mut Simulation) -> Result<(), &'static str> {
        let Self { visitor, target, is_there } = *self;
        if take_over(simulation, visitor, target, is_there)
            || infiltrate(simulation, visitor, target, is_there)
        {
            return Ok(());
        }
        let mut outcome = match is_there {
            true => embark(simulation, target, visitor),
            false => {
                find_seat(simulation, target, visitor).map(|_| self.request_landing(simulation))
            }
        };
        if outcome.is_err() && would_repair(simulation, target, visitor) {
            outcome = Ok(());
            if is_there {
                serial::send(simulation, target, Arrived { visitor });
            }
        }
        outcome
    }

    /// Asks a helicopter to be on the ground for as long as the walk should take.
    fn request_landing(&self, simulation: &mut Simulation) {
        let Self { visitor, target, .. } = *self;
        let places = serial::pose(simulation, visitor).zip(serial::pose(simulation, target));
        let lands = serial::facet::<LandsForRiders>(simulation, target).is_some();
        let Some(((from, _), (to, _))) = places.filter(|_| lands) else { return };
        let speed = serial::facet::<Drive>(simulation, visitor).map_or(0.0, |it| it.healthy.speed);
        let walk = Ticks(((to - from).truncate().length() / speed.max(0.01)) as u32);
        let until = simulation.tick() + walk + simulation.content().scale().milliseconds(1000);
        if let Some(rider_list) = simulation.get_mut::<RiderList>(target) {
            rider_list.landing_wanted_until = rider_list.landing_wanted_until.max(until);
        }
        serial::send(simulation, target, RidersChanged);
    }
}

/// A seat in the container itself, or else in one that is mounted on it.
fn find_seat(
    simulation: &Simulation,
    host: ObjectId,
    rider: ObjectId,
) -> Result<(ObjectId, Seat), &'static str> {
    if [host, rider].iter().any(|&id| serial::living_owner(simulation, id).is_none()) {
        return Err(refusal::NO_SUCH_TARGET);
    }
    if serial::has(simulation, host, status::UNDER_CONSTRUCTION) {
        return Err(refusal::TARGET_UNDER_CONSTRUCTION);
    }
    if serial::has(simulation, host, status::SOLD) {
        return Err(refusal::TARGET_ABANDONED);
    }
    if container_of(simulation, rider).is_some() {
        return Err(refusal::CONTAINED);
    }
    let outward = std::iter::successors(Some(host), |&inner| container_of(simulation, inner));
    if outward.enumerate().any(|(depth, outer)| outer == rider || depth >= MOST_NESTED) {
        return Err(refusal::TARGET_CONTAINED);
    }
    let aboard = riders(simulation, host);
    Boarding::new(simulation, host, rider, &aboard).ask().map(|seat| (host, seat)).or_else(|why| {
        let is_mount = |&&id: &&ObjectId| serial::has(simulation, id, kind::PORTABLE_STRUCTURE);
        let mut mounts = aboard.iter().filter(is_mount);
        mounts.find_map(|&mount| find_seat(simulation, mount, rider).ok()).ok_or(why)
    })
}

pub(crate) fn embark(
    simulation: &mut Simulation,
    host: ObjectId,
    id: ObjectId,
) -> Result<(), &'static str> {
    let (host, seat) = find_seat(simulation, host, id)?;
    let perch = if seat.exposed { Hatch::of(simulation.template_of(host)).perch } else { 0.0 };
    let rider = Rider {
        id,
        seat,
        offset: Vec3::Z * perch,
        is_leaving: false,
        is_on_rope: false,
        template: simulation.template_of(id).ok_or(refusal::NO_SUCH_TARGET)?.id(),
        team: simulation.get(id).copied().unwrap_or_default(),
        since: simulation.tick(),
        was_intangible: serial::has(simulation, id, status::NO_COLLISIONS),
        borrowed: Flags::new(),
    };
    simulation.get_mut::<RiderList>(host).ok_or(refusal::NOT_A_CONTAINER)?.riders.push(rider);
    if let Ok(ContainerIndex(seats)) = simulation.modules_mut().request() {
        seats.insert(id, host);
    }
    seat_newcomer(simulation, host);
    serial::send(simulation, id, ResetAi);
    serial::send(simulation, host, Boarded { rider: id });
    Ok(())
}

impl Effect for EnterNearest {
    fn apply(&self, simulation: &mut Simulation) {
        let Self { guard, post, radius, hijacks } = *self;
        let Some(team) = serial::living_owner(simulation, guard) else { return };
        let (world, wanted) =
            (simulation.view(), if hijacks { Relation::Enemy } else { Relation::Neutral });
        let near = world.near(post, radius).living().strangers_to(team).iter();
        let near = near.filter(|it| world.relation(team, it) == wanted && world.sees(team, it));
        let mut near: Vec<_> =
            near.map(|it| (it.position().truncate().distance(post).to_bits(), it.id())).collect();
        near.sort_unstable();
        let mut takes = |&(_, id): &(u32, ObjectId)| {
            take_over(simulation, guard, id, false)
                || (!hijacks && find_seat(simulation, id, guard).is_ok())
        };
        if let Some((_, target)) = near.into_iter().find(|each| takes(each)) {
            serial::order(simulation, guard, Enter { target });
        }
    }
}
