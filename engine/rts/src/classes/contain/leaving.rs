//! Getting out.

use std::f32::consts::TAU;

use phalanx_core::prelude::*;
use phalanx_core::{Ground, Terrain, math};

use super::riding::{lend, refresh, unseat};
use super::tunnel;
use crate::model::{
    Computers, Disembark, GoToRally, Hatch, Impulse, LookNow, ResetAi, RiderList, RidersChanged,
    TrappedRiders, Unload, Velocity, condition, container_of, is_aloft, kind, refusal, riders,
    serial, set_status, status,
};
use crate::paths::Places;

/// Successive multiples of this angle spread evenly round a circle.
const GOLDEN_ANGLE: f32 = 2.399_963;
/// How many cells of water or cliff a rider gets across, between its container and the shore.
const LEAP_CELLS: f32 = 3.0;

impl Effect for Disembark {
    fn apply(&self, simulation: &mut Simulation) {
        let Some(host) = container_of(simulation, self.rider) else { return };
        match exit_position(simulation, host, self.rider) {
            None if has_no_footing(simulation, host, self.rider) => {
                stay(simulation, host, self.rider)
            }
            place => {
                disembark(simulation, self.rider, place);
                let hatch = Hatch::of(simulation.template_of(host));
                let team = simulation.get(self.rider).copied().unwrap_or_default();
                if hatch.makes_aggressive && Computers::has(simulation.modules().get(), team) {
                    serial::set(simulation, self.rider, status::AGGRESSIVE, true);
                }
                if hatch.alerts {
                    serial::send(simulation, self.rider, LookNow);
                }
                if hatch.exit_paths != Some(0) {
                    GoToRally { from: host, unit: self.rider }.apply(simulation);
                }
            }
        }
    }
}

/// Whether a container is on or over ground that a rider cannot cross.
fn has_no_footing(simulation: &mut Simulation, host: ObjectId, rider: ObjectId) -> bool {
    let both = serial::pose(simulation, host).zip(Places::of_object(simulation, rider));
    both.is_some_and(|((at, _), places)| !places.crosses(at.truncate()))
}

/// Keeps a rider aboard, along with those of its template, who would fare no better.
fn stay(simulation: &mut Simulation, host: ObjectId, rider: ObjectId) {
    let template = simulation.template_of(rider).map(Template::id);
    let aboard = simulation.get_mut::<RiderList>(host).into_iter().flat_map(|it| &mut it.riders);
    let alike = aboard.filter(|each| Some(each.template) == template);
    if alike.fold(false, |any, each| std::mem::take(&mut each.is_leaving) | any) {
        // The order that the container has begun since, if any, is not the one that has failed.
        simulation.report(host, simulation.content().refused(refusal::NO_GROUND_FOR_RIDERS)).ok();
        serial::send(simulation, host, RidersChanged);
    }
}

impl Effect for Unload {
    fn apply(&self, simulation: &mut Simulation) {
        match *self {
            Self::Evacuate(host) => {
                let any = evacuate(simulation, host);
                serial::refuse_if_failed(
                    simulation,
                    host,
                    any.then_some(()).ok_or(refusal::NO_RIDERS),
                );
            }
            Self::Abandon(host) => abandon(simulation, host),
            Self::Surrender(host) => surrender(simulation, host),
        }
    }
}

/// A mount is part of its carrier, and never gets off.
fn is_mount(simulation: &Simulation, rider: ObjectId) -> bool {
    serial::has(simulation, rider, kind::PORTABLE_STRUCTURE)
}

fn evacuate(simulation: &mut Simulation, host: ObjectId) -> bool {
    tunnel::gather_riders(simulation, host);
    let (mounts, leaving): (Vec<_>, Vec<_>) =
        riders(simulation, host).into_iter().partition(|&id| is_mount(simulation, id));
    for rider in simulation
        .get_mut::<RiderList>(host)
        .into_iter()
        .flat_map(|rider_list| &mut rider_list.riders)
    {
        rider.is_leaving = leaving.contains(&rider.id);
    }
    serial::send(simulation, host, RidersChanged);
    mounts.into_iter().fold(!leaving.is_empty(), |any, mount| evacuate(simulation, mount) | any)
}

/// Puts all riders out of a container that is being sold.
pub(crate) fn eject_riders(simulation: &mut Simulation, host: ObjectId) {
    if !tunnel::relocate(simulation, host) {
        for rider in riders(simulation, host) {
            if !is_mount(simulation, rider) {
                disembark(simulation, rider, None);
            }
        }
    }
}

fn surrender(simulation: &mut Simulation, host: ObjectId) {
    let Some(team) = serial::living_owner(simulation, host) else { return };
    for rider in riders(simulation, host) {
        let own = simulation.get::<Team>(rider).copied().unwrap_or_default();
        if is_mount(simulation, rider) {
            simulation.change_team(rider, team).ok();
        } else if own != team {
            disembark(simulation, rider, None);
        }
    }
}

fn abandon(simulation: &mut Simulation, host: ObjectId) {
    if tunnel::relocate(simulation, host) {
        return;
    }
    if tunnel::is_tunnel(simulation, host) {
        return remove_riders(simulation, host);
    }
    let Some((at, _)) = serial::pose(simulation, host) else { return };
    let world = simulation.view();
    let is_trap = is_aloft(world, at) || is_bad_land(world, at.truncate());
    let fate = Some(Hatch::of(simulation.template_of(host)).trapped).filter(|_| is_trap);
    for rider in everyone(simulation, host) {
        disembark(simulation, rider, None);
        match if is_mount(simulation, rider) { Some(TrappedRiders::Killed) } else { fate } {
            Some(TrappedRiders::Killed) => serial::send(simulation, rider, Hit::kill()),
            Some(TrappedRiders::Removed) => drop(simulation.remove(rider)),
            Some(TrappedRiders::Dropped) | None => {}
        }
    }
}

/// Whoever is still in a container that is removed goes with it.
pub(super) fn remove_riders(simulation: &mut Simulation, host: ObjectId) {
    for rider in everyone(simulation, host) {
        unseat(simulation, rider);
        simulation.remove(rider).ok();
    }
}

/// Frees the seats of riders who have died or been removed.
pub(super) fn drop_lost_riders(simulation: &mut Simulation, host: ObjectId) {
    for rider in everyone(simulation, host) {
        if serial::living_owner(simulation, rider).is_none() {
            disembark(simulation, rider, serial::pose(simulation, rider).map(|pose| pose.0));
        }
    }
    refresh(simulation, host);
}

fn everyone(simulation: &Simulation, host: ObjectId) -> Vec<ObjectId> {
    let all =
        simulation.get::<RiderList>(host).into_iter().flat_map(|rider_list| &rider_list.riders);
    all.map(|rider| rider.id).collect()
}

/// Puts a rider out, at a place or else at the next free one.
pub(crate) fn disembark(
    simulation: &mut Simulation,
    id: ObjectId,
    place: Option<Vec3>,
) -> Option<()> {
    let host = container_of(simulation, id)?;
    let place = place.or_else(|| exit_position(simulation, host, id));
    let place = place.or_else(|| Some(serial::pose(simulation, host)?.0));
    let rider = unseat(simulation, id)?;
    let flags = simulation.get_mut::<Flags<Status>>(id)?;
    let shed = [status::CONTAINED, status::HELD, status::ENCLOSED, status::NO_ATTACK];
    shed.into_iter()
        .chain([status::PARACHUTING, status::AIRBORNE_TARGET])
        .for_each(|flag| flags.remove(flag));
    flags.set(status::NO_COLLISIONS, rider.was_intangible);
    for look in [condition::RAPPELLING, condition::FREEFALL, condition::PARACHUTING] {
        serial::set(simulation, id, look, false);
    }
    set_status(simulation, id, status::HOST_DISABLED, false);
    lend(simulation, &rider, &Flags::new());
    serial::set_position(simulation, id, place?);
    refresh(simulation, id);

    let passes_velocity = Hatch::of(simulation.template_of(host)).passes_velocity;
    let passed = simulation.get::<Velocity>(host).copied().filter(|_| passes_velocity);
    if let Some(velocity) = simulation.get_mut::<Velocity>(id) {
        *velocity = passed.unwrap_or_default();
    }
    // Physics has slept while it was held.
    serial::send(simulation, id, Impulse::new(Vec3::ZERO));
    serial::send(simulation, id, ResetAi);
    Some(())
}

pub(super) fn is_bad_land(world: View<'_>, at: Vec2) -> bool {
    let ground = world.find::<dyn Terrain>().map(|terrain| terrain.ground(at));
    at.clamp(Vec2::ZERO, world.map_size()) != at
        || matches!(ground, Some(Ground::Cliff | Ground::Water))
}

/// A free place beside a container, or at its height if it is aloft.
fn exit_position(simulation: &mut Simulation, host: ObjectId, rider: ObjectId) -> Option<Vec3> {
    let (at, heading) = serial::pose(simulation, host)?;
    let [outer, inner] = [host, rider].map(|id| simulation.template_of(id).map(Template::radius));
    let (outer, inner, first) =
        (outer?, inner?, simulation.get::<RiderList>(host)?.departures % 1024);
    let (from, cell) = (at.truncate(), simulation.content().scale().cell);
    let paths = Hatch::of(simulation.template_of(host)).exit_paths;
    let flies = is_aloft(simulation.view(), at);
    let places = Places::of_object(simulation, rider)?.leaping(outer + inner + LEAP_CELLS * cell);
    if flies {
        return Some(places.find(from, from)?.extend(at.z));
    }
    let angle = match paths {
        Some(0) => return Some(places.find(from, from)?.extend(at.z)),
        Some(paths) => (first % paths) as f32 * TAU / paths as f32,
        None => first as f32 * GOLDEN_ANGLE,
    };
    // The first leaves by the back.
    let side = -heading.rotate(math::direction(angle));
    let place = places.find(from + side * (outer + inner + 0.1 * cell), from)?;
    Some(place.extend(simulation.view().height(place)))
}
