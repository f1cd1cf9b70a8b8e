//! Stealing money.

use phalanx_core::prelude::*;

use crate::model::resource;

/// An effect that moves money between players, as far as there is any.
#[derive(State, Clone)]
pub(crate) struct Steal {
    pub(crate) from: Team,
    pub(crate) to: Team,
    pub(crate) amount: u32,
}

impl Effect for Steal {
    fn apply(&self, simulation: &mut Simulation) {
        let held = simulation.teams().get(self.from).amount(resource::MONEY);
        let amount = held.clamp(0, self.amount.into());
        simulation.deposit(self.from, resource::MONEY, -amount);
        simulation.deposit(self.to, resource::MONEY, amount);
    }
}
