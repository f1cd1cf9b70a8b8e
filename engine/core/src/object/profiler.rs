//! Measures work. Nothing here can affect a result.

#![allow(clippy::disallowed_methods, reason = "clocks are read only to report")]

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::meter::NamedTallies;

/// Where nested zones of work are reported.
pub(crate) trait Zones: Send + Sync {
    fn enter(&self, name: &str);
    fn enter_module(&self, class: &str, template: &str, tag: &str);
    fn leave(&self);
}

/// One module's counters in one lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counters {
    pub(crate) update_time: Duration,
    pub(crate) hook_time: Duration,
    pub(crate) updates: u64,
    pub(crate) hooks: u64,
}

/// How often something was done, and how long that took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) time: Duration,
    pub(crate) calls: u64,
}

impl std::ops::AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.time += other.time;
        self.calls = self.calls.saturating_add(other.calls);
    }
}

/// What the engine does between hooks.
#[derive(Clone, Copy)]
pub(crate) enum Chore {
    Contacts,
    Mail,
}

impl Chore {
    pub(crate) const NAMES: [&str; 2] = ["finding contacts", "sorting and delivering mail"];
}

/// Divides one lane's time among what it does. Each lap ends where the next begins, so that none is
/// lost, and a hook costs one look at the clock.
#[derive(Default)]
pub(crate) struct Stopwatch {
    /// When the lap began. It is `None` while work is not timed.
    started: Option<Instant>,
    /// The time of the hooks since a message was last booked.
    in_hooks: Duration,
    /// By kind of message or effect.
    pub(crate) kinds: Vec<Tally>,
    pub(crate) chores: [Tally; Chore::NAMES.len()],
}

impl Stopwatch {
    pub(crate) fn new(kinds: usize) -> Self {
        Self { kinds: vec![Tally::default(); kinds], ..Self::default() }
    }

    #[inline]
    pub(crate) fn restart(&mut self, profiler: &Profiler) {
        (self.started, self.in_hooks) = (profiler.timing.then(Instant::now), Duration::ZERO);
    }

    #[inline]
    pub(crate) fn lap(&mut self) -> Duration {
        self.started.as_mut().map_or(Duration::ZERO, |started| {
            let now = Instant::now();
            now - std::mem::replace(started, now)
        })
    }

    #[inline]
    pub(crate) fn end_hook(&mut self) -> Duration {
        let time = self.lap();
        self.in_hooks += time;
        time
    }

    #[inline]
    pub(crate) fn end_chore(&mut self, chore: Chore) -> Duration {
        let time = self.lap();
        self.chores[chore as usize] += Tally { time, calls: self.started.is_some().into() };
        time
    }

    /// Books a message with the time of its hooks, or if it ran none then with the engine's.
    #[inline]
    pub(crate) fn end_message(&mut self, kind: usize) {
        let time = match std::mem::take(&mut self.in_hooks) {
            Duration::ZERO => self.end_chore(Chore::Mail),
            time => time,
        };
        self.kinds[kind] += Tally { time, calls: self.started.is_some().into() };
    }

    /// Books a run of effects of one kind.
    pub(crate) fn end_effects(&mut self, kind: usize, calls: u64) {
        if self.started.is_some() {
            let time = self.lap();
            self.kinds[kind] += Tally { time, calls };
        }
    }
}

/// Whether and how work is measured.
pub(crate) struct Profiler {
    pub(crate) timing: bool,
    pub(crate) zones: Option<Arc<dyn Zones>>,
    /// Whether either of those was asked for.
    pub(crate) is_on: bool,
    /// What hooks have measured by name, for each lane.
    pub(crate) named: Vec<NamedTallies>,
}

impl Profiler {
    pub(crate) fn new(timing: bool, zones: Option<Arc<dyn Zones>>, lanes: usize) -> Self {
        let named = std::iter::repeat_with(NamedTallies::default).take(lanes).collect();
        Self { timing, is_on: timing || zones.is_some(), zones, named }
    }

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
