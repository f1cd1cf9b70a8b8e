//! How much the pathfinder has done, and how much is waiting for it.

use phalanx_core::prelude::*;

/// The pathfinder's work since the match began. A wait is the number of ticks from a unit's
/// request to its answer, and is 1 while the pathfinder keeps up.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PathReport {
    /// The requests that have been answered.
    pub requests: u64,
    /// The searches that it took. Units that travel together share one.
    pub searches: u64,
    /// The sum of the answered requests' waits.
    pub total_wait: u64,
    /// The longest wait, those that are not over included.
    pub longest_wait: u32,
    /// The requests that wait now.
    pub waiting: u32,
    /// The most requests that a tick has left for later ones.
    pub most_waiting: u32,
}

impl PathReport {
    /// Notes a search that has answered some requests.
    pub(super) fn count(&mut self, requests: u32, wait: u32) {
        self.requests = self.requests.saturating_add(requests.into());
        self.searches = self.searches.saturating_add(1);
        self.total_wait = self.total_wait.saturating_add(u64::from(requests) * u64::from(wait));
        self.longest_wait = self.longest_wait.max(wait);
        self.waiting = self.waiting.saturating_sub(requests);
    }
}
