//! Where the time goes. Nothing here can affect a result.

#![allow(clippy::disallowed_methods, reason = "clocks are read only to report")]

use std::sync::Arc;
use std::time::{Duration, Instant};

use phalanx_ecs::Phase;

/// Receives nested zones of work, from whichever thread does it: for Tracy or a trace file.
pub trait Tracer: Send + Sync {
    /// A zone begins on this thread: a phase, a step, an update function, a job or a module class.
    fn begin(&self, name: &str);

    /// The innermost zone of this thread ends.
    fn end(&self);

    /// A tick has ended.
    fn tick_ended(&self, simulation: &crate::Simulation) {
        let _ = simulation;
    }
}

/// The work of one module of one template.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModuleProfile<'a> {
    /// The template.
    pub template: &'a str,
    /// The module's class.
    pub class: &'a str,
    /// The module's tag.
    pub tag: &'a str,
    /// Time in its updates, summed over all threads.
    pub time: Duration,
    /// How often it was awake and updated.
    pub updates: u64,
    /// How often its other hooks ran.
    pub hooks: u64,
}

/// Totals since the simulation began. Times stay zero unless [`Settings::profile`](crate::Settings) is on.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Profile<'a> {
    /// Elapsed time in each of the engine's steps and each update function, in running order.
    pub steps: Vec<(Phase, &'static str, Duration)>,
    /// Each module of each template that has been spawned.
    pub modules: Vec<ModuleProfile<'a>>,
    /// How many messages were delivered.
    pub messages: u64,
    /// The bytes that objects' rows take now, without caches and spare room.
    pub row_bytes: usize,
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
pub(crate) struct Meter {
    pub(crate) timing: bool,
    pub(crate) tracer: Option<Arc<dyn Tracer>>,
}

impl Meter {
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
        if let Some(tracer) = &self.tracer {
            tracer.begin(name);
        }
    }

    #[inline]
    pub(crate) fn end(&self) {
        if let Some(tracer) = &self.tracer {
            tracer.end();
        }
    }
}
