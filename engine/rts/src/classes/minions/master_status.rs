//! How a minion learns what its master is doing, which no unit publishes.

use phalanx_core::Maker;
use phalanx_core::prelude::*;

use crate::model::{Engagement, Motion, SpawnList, serial};

#[derive(State, Clone)]
#[state(name = "Consult")]
pub(super) struct QueryMaster {
    minion: ObjectId,
    master: ObjectId,
}

/// The answer to a [`QueryMaster`].
#[derive(State, Clone, Copy)]
#[state(name = "Briefing")]
pub(super) struct MasterStatus {
    pub(super) master: ObjectId,
    pub(super) victim: Option<ObjectId>,
    pub(super) destination: Option<Vec2>,
    /// Unless the master was told whom to attack, the share of its spawns that are older than this one.
    pub(super) seniority: Option<f32>,
}

/// Asks for a [`MasterStatus`], and tells whether there is still a master to give one.
pub(super) fn query_master(maker: &Maker, cx: &mut Context<'_>) -> bool {
    let master = maker.0.and_then(|id| cx.world().object(id)).filter(Seen::is_alive);
    master
        .inspect(|master| cx.defer(QueryMaster { minion: cx.id(), master: master.id() }))
        .is_some()
}

impl Effect for QueryMaster {
    fn apply(&self, simulation: &mut Simulation) {
        let &Self { minion, master } = self;
        let victim = simulation.get(master).and_then(Engagement::victim);
        let destination = simulation.get(master).and_then(Motion::goal).map(|goal| goal.to);
        let is_free = simulation.get::<Engagement>(master).is_some_and(|it| !it.ordered);
        let spawns = simulation.get::<SpawnList>(master).filter(|_| is_free);
        let seniority = spawns.and_then(|all| {
            Some(all.0.iter().position(|&it| it == minion)? as f32 / all.0.len() as f32)
        });
        if let Some(team) = serial::living_owner(simulation, master) {
            simulation.change_team(minion, team).ok();
            serial::send(
                simulation,
                minion,
                MasterStatus { master, victim, destination, seniority },
            );
        }
    }
}
