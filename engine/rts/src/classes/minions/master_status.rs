//! How a minion learns what its master is doing, which no unit publishes.

use phalanx_core::Maker;
use phalanx_core::prelude::*;

use crate::model::{Engagement, Motion, serial};

#[derive(State, Clone)]
pub(super) struct Consult {
    minion: ObjectId,
    master: ObjectId,
}

/// The answer to a [`Consult`].
#[derive(State, Clone, Copy)]
pub(super) struct Briefing {
    pub(super) master: ObjectId,
    pub(super) victim: Option<ObjectId>,
    pub(super) destination: Option<Vec2>,
}

/// Asks for a [`Briefing`], and tells whether there is still a master to give one.
pub(super) fn consult(maker: &Maker, cx: &mut Context<'_>) -> bool {
    let master = maker.0.and_then(|id| cx.world().object(id)).filter(Seen::is_alive);
    master.inspect(|master| cx.defer(Consult { minion: cx.id(), master: master.id() })).is_some()
}

impl Effect for Consult {
    fn apply(&self, simulation: &mut Simulation) {
        let &Self { minion, master } = self;
        let victim = simulation.get(master).and_then(Engagement::victim);
        let destination = simulation.get(master).and_then(Motion::goal).map(|goal| goal.to);
        if let Some(team) = serial::living_owner(simulation, master) {
            simulation.change_team(minion, team).ok();
            serial::tell(simulation, minion, Briefing { master, victim, destination });
        }
    }
}
