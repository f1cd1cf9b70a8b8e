//! `SupplyCenterDockUpdate`.

use phalanx_core::prelude::*;

use super::dock::Quay;
use crate::model::{Center, resource, score};

/// Pays `ValuePerSupplyBox` for each box that its owner's harvesters bring, one harvester at a time.
#[derive(Params)]
#[params(unused = "GrantTemporaryStealth")]
pub(super) struct SupplyCenterDockUpdate {
    #[param(flatten)]
    quay: Quay,
}

impl Module for SupplyCenterDockUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(Center);
        self.quay.attach(setup);
    }
}

/// What a load has fetched.
#[derive(State, Clone)]
pub(super) struct Takings(pub(super) Team, pub(super) i64);

impl Effect for Takings {
    fn apply(&self, simulation: &mut Simulation) {
        let Self(team, amount) = *self;
        simulation.deposit(team, resource::MONEY, amount);
        score::amend(simulation, team, |score| {
            score.money_gathered = score.money_gathered.saturating_add(amount);
        });
    }
}
