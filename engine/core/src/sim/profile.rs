//! Where the time goes. Nothing here can affect a result.

use std::sync::Arc;
use std::time::Duration;

use phalanx_ecs::Phase;

use super::Simulation;
use crate::object::Zones;

/// Receives nested zones of work, from whichever thread does it: for Tracy or a trace file.
pub trait Tracer: Send + Sync {
    /// A zone begins on this thread: a phase, a step, an update function, a job or a module class.
    fn begin(&self, name: &str);

    /// The innermost zone of this thread ends.
    fn end(&self);

    /// A tick has ended.
    fn tick_ended(&self, simulation: &Simulation) {
        let _ = simulation;
    }
}

impl Zones for Arc<dyn Tracer> {
    fn enter(&self, name: &str) {
        self.begin(name);
    }

    fn leave(&self) {
        self.end();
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

/// Totals since the simulation began. Times stay zero unless
/// [`Settings::profile`](crate::Settings::profile) is on.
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
