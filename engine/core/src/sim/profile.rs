//! Where the time goes. Nothing here can affect a result.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use phalanx_ecs::Phase;

use super::Simulation;
use crate::mail::Category;
use crate::object::{Chore, Tally, WorkKind, Zones};

/// Receives nested zones of work, from whichever thread does it: for Tracy or a trace file.
pub trait Tracer: Send + Sync {
    /// A zone begins on this thread: a phase, a step, an update function, a job, a type of message or
    /// effect, or a hook's own.
    fn begin(&self, name: &str);

    /// A zone begins for one hook of a module, or for its updates within a chunk.
    fn begin_module(&self, class: &str, template: &str, tag: &str) {
        let _ = (template, tag);
        self.begin(class);
    }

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

    fn enter_module(&self, class: &str, template: &str, tag: &str) {
        self.begin_module(class, template, tag);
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
    /// Time in its updates and its other hooks, summed over all threads.
    pub time: Duration,
    /// The part of that which the other hooks took.
    pub hook_time: Duration,
    /// How often it was awake and updated.
    pub updates: u64,
    /// How often its other hooks ran.
    pub hooks: u64,
}

/// Work that goes by a name, and not by a module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WorkProfile<'a> {
    /// What sort of work it is.
    pub kind: WorkKind,
    /// The name of its type, script, zone or counter.
    pub name: &'a str,
    /// Its time, summed over all threads.
    pub time: Duration,
    /// How often it was done, or a counter's sum.
    pub calls: u64,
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
    /// Effects, messages, scripts, zones and counters, by kind and name. It is empty unless times are taken.
    pub work: Vec<WorkProfile<'a>>,
    /// How many messages were delivered.
    pub messages: u64,
    /// The bytes that objects' rows take now, without caches and spare room.
    pub row_bytes: usize,
}

impl Simulation {
    /// Where the time and the work have gone.
    pub fn profile(&self) -> Profile<'_> {
        let mut steps = self.steps.clone();
        steps.sort_by_key(|&(phase, ..)| phase);
        Profile {
            steps,
            modules: self.module_profiles(),
            work: self.work_profiles(),
            messages: self.lanes.iter().map(|lane| lane.delivered).sum(),
            row_bytes: self
                .store
                .tables()
                .iter()
                .map(|table| table.len() * table.row_bytes())
                .sum(),
        }
    }

    fn module_profiles(&self) -> Vec<ModuleProfile<'_>> {
        let mut modules = Vec::with_capacity(self.scene.directory.counters);
        for table in &self.scene.directory.tables {
            let template = &self.scene.content.templates[table.template.index()];
            for (index, slot) in (table.counters..).zip(&template.slots) {
                let (template, class, tag) = (template.name(), &*slot.class, &*slot.tag);
                let mut module = ModuleProfile { template, class, tag, ..ModuleProfile::default() };
                for counters in self.lanes.iter().map(|lane| lane.counters[index]) {
                    module.time +=
                        Duration::from_nanos(counters.update_nanos + counters.hook_nanos);
                    module.hook_time += Duration::from_nanos(counters.hook_nanos);
                    module.updates += counters.updates;
                    module.hooks += counters.hooks;
                }
                modules.push(module);
            }
        }
        modules
    }

    fn work_profiles(&self) -> Vec<WorkProfile<'_>> {
        let kinds = self.scene.content.message_kinds().iter().map(|kind| match kind.category {
            Category::Effect => (WorkKind::Effect, kind.state_name),
            _ => (WorkKind::Message, kind.state_name),
        });
        let mut sums = BTreeMap::<_, Tally>::new();
        for (lane, named) in self.lanes.iter().zip(&self.scene.profiler.named) {
            let chores = Chore::NAMES
                .map(|name| (WorkKind::Engine, name))
                .into_iter()
                .zip(lane.stopwatch.chores);
            let all = kinds
                .clone()
                .zip(lane.stopwatch.kinds.iter().copied())
                .chain(chores)
                .chain(named.all());
            all.filter(|(_, tally)| tally.calls > 0)
                .for_each(|(key, tally)| *sums.entry(key).or_default() += tally);
        }
        sums.into_iter()
            .map(|((kind, name), Tally { nanos, calls })| WorkProfile {
                kind,
                name,
                time: Duration::from_nanos(nanos),
                calls,
            })
            .collect()
    }
}
