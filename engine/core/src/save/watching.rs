//! What a recorder and a twin need to see of a simulation.

use phalanx_ecs::state::Symbols;

use super::{SaveError, Series, Translation};
use crate::base::{Error, Tick};
use crate::sim::{Probes, Simulation};

/// How much input a simulation had had at some moment between ticks.
#[derive(Clone, Copy)]
pub(crate) struct InputMark {
    pub(crate) tick: Tick,
    edits: u64,
    next_order: u64,
}

impl Simulation {
    pub(crate) fn input_mark(&self) -> InputMark {
        InputMark { tick: self.tick(), edits: self.edits, next_order: self.waiting.next }
    }

    /// The orders that were given since a mark, unless there was other input too.
    pub(crate) fn orders_since(&self, mark: InputMark) -> Option<Vec<Series>> {
        let kinds = self.scene.content.message_kinds();
        self.waiting.orders_from(mark.next_order, kinds).filter(|_| mark.edits == self.edits)
    }

    /// Gives recorded orders again, under the numbers that they had.
    pub(crate) fn repeat_orders(
        &mut self,
        orders: &[Series],
        names: &Symbols,
    ) -> Result<(), SaveError> {
        match orders {
            [] => Ok(()),
            _ => Translation::new(names, &self.scene.content).mail(orders, &mut self.waiting),
        }
    }

    /// Runs a tick, and hashes the state after each of its steps and at its end.
    pub(crate) fn probed_step(&mut self) -> Result<Probes, Error> {
        self.probes = Some(Probes::new());
        let outcome = self.step();
        self.probe("remove");
        let probes = self.probes.take();
        outcome.map(|()| probes.unwrap_or_default())
    }
}
