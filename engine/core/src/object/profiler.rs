//! Measures work. Nothing here can affect a result.

#![allow(clippy::disallowed_methods, reason = "clocks are read only to report")]

use std::sync::Arc;
use std::time::{Duration, Instant};

/// Where nested zones of work are reported.
pub(crate) trait Zones: Send + Sync {
    fn enter(&self, name: &str);
    fn leave(&self);
}

/// One module's counters in one lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counters {
    pub(crate) time: Duration,
    pub(crate) updates: u64,
    pub(crate) hooks: u64,
}

/// Whether and how work is measured.
#[derive(Clone, Default)]
pub(crate) struct Profiler {
    pub(crate) timing: bool,
    pub(crate) zones: Option<Arc<dyn Zones>>,
}

impl Profiler {
    /// Begins a zone that is also timed.
    #[inline]
    pub(crate) fn start(&self, name: &str) -> Option<Instant> {
        self.begin(name);
        self.timing.then(Instant::now)
    }

    /// Ends a zone from [`start`](Self::start).
    #[inline]
    pub(crate) fn stop(&self, started: Option<Instant>) -> Duration {
        self.end();
        started.map_or(Duration::ZERO, |started| started.elapsed())
    }

    #[inline]
    pub(crate) fn begin(&self, name: &str) {
        if let Some(zones) = &self.zones {
            zones.enter(name);
        }
    }

    #[inline]
    pub(crate) fn end(&self) {
        if let Some(zones) = &self.zones {
            zones.leave();
        }
    }
}
