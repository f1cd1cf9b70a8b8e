//! `SupplyCenterDockUpdate`.

use phalanx_core::prelude::*;

use super::dock::DockQueue;
use crate::model::{IsSupplyCenter, resource, score};

/// Pays `ValuePerSupplyBox` for each box that its owner's harvesters bring, one harvester at a
/// time.
#[derive(Params)]
#[params(unused = "GrantTemporaryStealth")]
pub(super) struct SupplyCenterDockUpdate {
    #[param(flatten)]
    queue: DockQueue,
}

impl Module for SupplyCenterDockUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(IsSupplyCenter);
        self.queue.attach(setup);
    }
}

/// What a load has fetched.
#[derive(State, Clone)]
#[state(name = "Takings")]
pub(super) struct DepositSupplies(pub(super) Team, pub(super) i64);

impl Effect for DepositSupplies {
    fn apply(&self, simulation: &mut Simulation) {
        let Self(team, amount) = *self;
        simulation.deposit(team, resource::MONEY, amount);
        score::change_score(simulation, team, |score| {
            score.money_gathered = score.money_gathered.saturating_add(amount);
        });
    }
}
