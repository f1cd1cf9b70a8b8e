//! Measures work. Nothing here can affect a result.

#![allow(clippy::disallowed_methods, reason = "clocks are read only to report")]

use std::sync::Arc;
use std::time::{Duration, Instant};

#[cfg(not(target_family = "wasm"))]
use quanta::Clock;

use super::TimeMap;
use super::debug_draw::DebugShapes;
use super::meter::NamedTallies;
use super::object_log::ObjectLog;

/// Where nested zones of work are reported.
pub(crate) trait Zones: Send + Sync {
    fn enter(&self, name: &str);
    fn enter_module(&self, class: &str, template: &str, tag: &str);
    fn leave(&self);
}

/// One module's counters in one lane.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counters {
    pub(crate) update_nanos: u64,
    pub(crate) hook_nanos: u64,
    pub(crate) updates: u64,
    pub(crate) hooks: u64,
}

/// How often something was done, and how long that took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub(crate) nanos: u64,
    pub(crate) calls: u64,
}

impl std::ops::AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.nanos += other.nanos;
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
    /// It has one only while work is timed.
    clock: Option<Clock>,
    /// When the lap began.
    started: u64,
    /// The nanoseconds of the hooks since a message was last booked.
    in_hooks: u64,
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
        if profiler.timing {
            (self.started, self.in_hooks) = (self.clock.get_or_insert_with(Clock::new).raw(), 0);
        } else {
            self.clock = None;
        }
    }

    /// Ends a lap, and gives its nanoseconds.
    #[inline]
    pub(crate) fn lap(&mut self) -> u64 {
        self.clock.as_ref().map_or(0, |clock| {
            let now = clock.raw();
            clock.delta_as_nanos(std::mem::replace(&mut self.started, now), now)
        })
    }

    /// The nanoseconds of the lap so far.
    pub(crate) fn split(&self) -> u64 {
        self.clock.as_ref().map_or(0, |clock| clock.delta_as_nanos(self.started, clock.raw()))
    }

    #[inline]
    pub(crate) fn end_hook(&mut self) -> u64 {
        let nanos = self.lap();
        self.in_hooks += nanos;
        nanos
    }

    #[inline]
    pub(crate) fn end_chore(&mut self, chore: Chore) -> u64 {
        if self.clock.is_none() {
            return 0;
        }
        let nanos = self.lap();
        self.chores[chore as usize] += Tally { nanos, calls: 1 };
        nanos
    }

    /// Books a message with the time of its hooks, or if it ran none then with the engine's.
    #[inline]
    pub(crate) fn end_message(&mut self, kind: usize) {
        let nanos = match std::mem::take(&mut self.in_hooks) {
            0 => self.end_chore(Chore::Mail),
            nanos => nanos,
        };
        self.kinds[kind] += Tally { nanos, calls: self.clock.is_some().into() };
    }

    /// Books a run of effects of one kind.
    pub(crate) fn end_effects(&mut self, kind: usize, calls: u64) {
        if self.clock.is_some() {
            let nanos = self.lap();
            self.kinds[kind] += Tally { nanos, calls };
        }
    }
}

/// WebAssembly has no clock of its own.
#[cfg(target_family = "wasm")]
struct Clock;

#[cfg(target_family = "wasm")]
impl Clock {
    fn new() -> Self {
        Self
    }

    fn raw(&self) -> u64 {
        0
    }

    fn delta_as_nanos(&self, _: u64, _: u64) -> u64 {
        0
    }
}

/// Whether and how work is measured.
pub(crate) struct Profiler {
    pub(crate) timing: bool,
    pub(crate) zones: Option<Arc<dyn Zones>>,
    /// Whether either of those was asked for, or any object is watched.
    pub(crate) is_on: bool,
    /// What hooks have measured by name, for each lane.
    pub(crate) named: Vec<NamedTallies>,
    pub(crate) shapes: DebugShapes,
    pub(crate) log: ObjectLog,
    pub(crate) time_map: Option<TimeMap>,
}

impl Profiler {
    pub(crate) fn new(timing: bool, zones: Option<Arc<dyn Zones>>, lanes: usize) -> Self {
        // The first clock takes a moment to calibrate, which must not fall in a tick.
        timing.then(Clock::new);
        let named = std::iter::repeat_with(NamedTallies::default).take(lanes).collect();
        let (shapes, log, time_map) = Default::default();
        Self { timing, is_on: timing || zones.is_some(), zones, named, shapes, log, time_map }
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
