//! `TunnelContain`. A rider is kept by the tunnel that it entered, until it is wanted at another.

use phalanx_core::prelude::*;

use super::params::{ContainParams, teams};
use super::riding::{refresh, unseat};
use crate::model::{
    Boarded, Boarding, Contain, ContainerIndex, GameData, RiderList, Seat, damage, kind, refusal,
    riders, serial, status,
};

/// One entrance of its owner's network, which holds `MaxTunnelCapacity` heads. They can leave by
/// any entrance, are healed by all, and are lost with the last.
#[derive(Params)]
pub(super) struct TunnelContain {
    #[param(flatten)]
    params: ContainParams,
    /// How long this entrance alone would take to heal a rider from no health to all.
    time_for_full_heal: Ticks,
}

/// The facet of a tunnel, with the share of a rider's health that it restores in a tick.
struct TunnelEntrance(f32);

impl Module for TunnelContain {
    type State = ();
    type Own<'a> = &'a RiderList;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(TunnelEntrance(1.0 / self.time_for_full_heal.0.max(1) as f32));
        setup.wake_on::<RiderList>();
    }
}

pub(super) fn is_tunnel(simulation: &Simulation, object: ObjectId) -> bool {
    serial::facet::<TunnelEntrance>(simulation, object).is_some()
}

fn is_open(flags: &Flags<Status>) -> bool {
    serial::is_finished(flags) && !flags.has(status::SOLD)
}

fn entrances(simulation: &Simulation) -> impl Iterator<Item = (TemplateId, &TunnelEntrance)> {
    simulation.spawned_templates().filter_map(|each| Some((each.id(), each.facet()?)))
}

/// The tunnels of a tunnel's owner whose value of a part passes a test. Anything else has none.
fn network<P: Part>(
    simulation: &Simulation,
    tunnel: ObjectId,
    passes: fn(&P) -> bool,
) -> Vec<ObjectId> {
    let Some(&team) = simulation.get(tunnel).filter(|_| is_tunnel(simulation, tunnel)) else {
        return Vec::new();
    };
    entrances(simulation).flat_map(|(id, _)| simulation.owned_where(team, id, passes)).collect()
}

/// The finished tunnels of a network that hold anyone.
fn occupied(simulation: &Simulation, tunnel: ObjectId) -> Vec<ObjectId> {
    let mut tunnels = network(simulation, tunnel, |it: &RiderList| !it.riders.is_empty());
    tunnels.retain(|&id| simulation.get(id).is_some_and(is_open));
    tunnels
}

fn transfer(simulation: &mut Simulation, from: ObjectId, to: ObjectId) {
    for id in riders(simulation, from) {
        let Some(rider) = unseat(simulation, id) else { continue };
        simulation
            .get_mut::<RiderList>(to)
            .into_iter()
            .for_each(|rider_list| rider_list.riders.push(rider.clone()));
        if let Some(ContainerIndex(seats)) = simulation.modules_mut().get_mut() {
            seats.insert(id, to);
        }
        serial::send(simulation, to, Boarded { rider: id });
    }
    refresh(simulation, to);
}

/// Brings everyone in a tunnel's network to that tunnel.
pub(super) fn gather_riders(simulation: &mut Simulation, tunnel: ObjectId) {
    for other in occupied(simulation, tunnel).into_iter().filter(|&other| other != tunnel) {
        transfer(simulation, other, tunnel);
    }
}

/// Moves the riders of a lost tunnel to another, and tells whether that leaves it empty.
pub(super) fn relocate(simulation: &mut Simulation, lost: ObjectId) -> bool {
    if is_tunnel(simulation, lost) && riders(simulation, lost).is_empty() {
        return true;
    }
    // Of many that are lost at once the first goes first, so riders would move with each.
    let other = network(simulation, lost, is_open).into_iter().rfind(|&other| other != lost);
    other.map(|other| transfer(simulation, lost, other)).is_some()
}

impl Contain for TunnelContain {
    fn admit(&self, boarding: &Boarding<'_>) -> Result<Seat, &'static str> {
        let Boarding { simulation, host, rider, .. } = *boarding;
        self.params.check(boarding, rider)?;
        let (owner, applicant) = teams(boarding);
        if owner != applicant {
            return Err(refusal::ONLY_OWNER_ADMITTED);
        }
        if serial::has(simulation, rider, kind::AIRCRAFT) {
            return Err(refusal::KIND_NOT_ADMITTED);
        }
        let heads = occupied(simulation, host).into_iter().map(|it| riders(simulation, it).len());
        let most = simulation.content().globals().map_or(0, |GameData(it)| it.max_tunnel_capacity);
        if heads.sum::<usize>() < most as usize {
            Ok(Seat::default())
        } else {
            Err(refusal::TARGET_FULL)
        }
    }
}

impl Update for TunnelContain {
    const STARTS_ASLEEP: bool = true;

    fn update(&self, (): &mut (), rider_list: &RiderList, cx: &mut Context<'_>) -> Sleep {
        let mut healths =
            rider_list.riders.iter().filter_map(|rider| cx.world().get::<Health>(rider.id));
        if healths.any(|health| health.current < health.max) {
            cx.defer(HealTunnelRiders(cx.id()));
        }
        if rider_list.riders.is_empty() { Sleep::Forever } else { Sleep::NONE }
    }
}

/// Has a whole network heal the riders of one tunnel.
#[derive(State, Clone)]
#[state(name = "Nurse")]
pub(super) struct HealTunnelRiders(ObjectId);

impl Effect for HealTunnelRiders {
    fn apply(&self, simulation: &mut Simulation) {
        let Some(&team) = simulation.get(self.0) else { return };
        let shares = entrances(simulation)
            .map(|(id, it)| it.0 * serial::count(simulation, team, id, is_open) as f32);
        let share: f32 = shares.sum();
        for rider in riders(simulation, self.0) {
            let most = simulation.get::<Health>(rider).map_or(0.0, |health| health.max);
            serial::send(simulation, rider, Hit::new(most * share, damage::HEALING));
        }
    }
}
