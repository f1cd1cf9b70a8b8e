//! How a minion learns what its master is doing, which no unit publishes.

use phalanx_core::Maker;
use phalanx_core::prelude::*;

use crate::model::{Engagement, Motion, serial};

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
        if let Some(team) = serial::living_owner(simulation, master) {
            simulation.change_team(minion, team).ok();
            serial::send(simulation, minion, MasterStatus { master, victim, destination });
        }
    }
}
