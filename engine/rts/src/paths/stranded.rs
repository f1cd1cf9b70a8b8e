//! The units that have no way to their goal, and sleep until there may be one.

use std::collections::BTreeSet;

use phalanx_core::prelude::*;

/// How many are told in one tick.
const TOLD_AT_ONCE: usize = 2048;

/// Tells a stranded unit that the map has opened up somewhere.
#[derive(State, Clone, Copy)]
#[state(name = "Retry")]
pub(crate) struct RetryPath;

/// Goes through the stranded after the map has opened up, a share in each tick.
#[derive(State, Clone, Default)]
pub(super) struct Retries {
    /// Those who are yet to be told.
    due: BTreeSet<ObjectId>,
    /// Whether the map has opened up since they were picked.
    pub(super) is_wanted: bool,
}

impl Retries {
    /// Each that is still stranded adds itself to `stranded` again.
    pub(super) fn send(&mut self, stranded: &mut BTreeSet<ObjectId>, simulation: &mut Simulation) {
        if self.due.is_empty() && std::mem::take(&mut self.is_wanted) {
            std::mem::swap(&mut self.due, stranded);
        }
        if !self.due.is_empty() {
            let told = std::iter::from_fn(|| self.due.pop_first()).take(TOLD_AT_ONCE);
            // It fails only if the simulation has stopped.
            let _ = simulation.send(told, RetryPath);
        }
    }
}
