//! `SupplyCenterDockUpdate`.

use phalanx_core::Resource;
use phalanx_core::prelude::*;

use super::dock::DockQueue;
use crate::model::{IsSupplyCenter, resource, score};

/// Takes the boxes that its owner's harvesters bring, one harvester at a time.
#[derive(Params)]

pub(super) struct SupplyCenterDockUpdate {
    #[param(flatten)]
    queue: DockQueue,
    /// The resources that it takes, such as `NONE +WOOD`. The default is all.
    resources: Filter<Resource>,
    /// While it is hidden itself, a harvester that it has paid is for so long.
    grant_temporary_stealth: Ticks,
}

impl Module for SupplyCenterDockUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(IsSupplyCenter(self.resources.clone()));
        self.queue.attach(setup);
        if self.grant_temporary_stealth > Ticks(0) {
            setup.set_facet(LendsStealth(self.grant_temporary_stealth));
        }
    }
}

/// What a load has fetched. Without a resource, it is money.
#[derive(State, Clone, Copy)]
#[state(name = "Takings")]
pub(super) struct DepositSupplies(pub(super) Team, pub(super) i64, pub(super) Option<Id<Resource>>);

impl Effect for DepositSupplies {
    fn apply(&self, simulation: &mut Simulation) {
        let (Self(team, amount, _), resource) = (*self, self.2.unwrap_or(resource::MONEY));
        simulation.deposit(team, resource, amount);
        if resource == resource::MONEY {
            score::change_score(simulation, team, |score| {
                score.money_gathered = score.money_gathered.saturating_add(amount);
            });
        }
    }
}

/// The facet that says for how long a centre hides its harvesters.
pub(super) struct LendsStealth(pub(super) Ticks);
