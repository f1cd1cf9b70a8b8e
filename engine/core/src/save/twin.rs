//! The check that a game's modules are deterministic.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use phalanx_jobs::{Executor, Pool, PoolError};

use super::{Difference, Save, SaveError};
use crate::base::{Error, Tick};
use crate::object::Template;
use crate::sim::{Settings, Simulation};

/// How many differing fields are weighed, and how many of those are reported.
const WEIGHED: usize = 10_000;
const REPORTED: usize = 10;

/// Runs each tick of a simulation a second time: loaded from a save, on other threads, and in chaos
/// mode. Whatever a module keeps outside its state, or takes from the order of rows, then shows.
///
/// It hashes both worlds after each step of a tick, so a tick takes some tens of times as long.
pub struct Twin {
    twin: Simulation,
    allows_inert: bool,
}

/// Where a simulation and its twin first differed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Divergence {
    /// The tick in which they differed.
    pub tick: Tick,
    /// The update function or the engine's step, named as in profiles, or else `load`. Modules
    /// update in `update`, and their other hooks run in `orders` and `messages`.
    pub function: &'static str,
    /// Some of the fields that differ after that tick, with those of modules first. The
    /// simulation's values are on the left.
    pub differences: Vec<Difference>,
}

/// Why a check has failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The two worlds differ.
    #[error("{0}")]
    Diverged(Divergence),
    /// Objects have modules of these classes, which do nothing and so are not checked.
    #[error("these classes are not registered: {}", .0.join(", "))]
    Inert(Vec<String>),
    /// A new process would not get these back from a save.
    #[error("a save loses {}", .0.join(", "))]
    Unsaved(Vec<String>),
    /// A save cannot be read back, so a hand-written `State` contradicts itself.
    #[error("the world's own save does not load: {0}")]
    Unloadable(#[from] SaveError),
    /// One of the two worlds has stopped.
    #[error(transparent)]
    Simulation(#[from] Error),
}

impl Twin {
    /// A twin for a simulation. Give it another number of threads than that has.
    pub fn new(simulation: &Simulation, executor: Arc<dyn Executor>) -> Result<Self, Error> {
        let settings = Settings::default()
            .executor(executor)
            .on_warning(|_| {})
            .max_objects(Settings::MOST_OBJECTS)
            .max_messages(usize::MAX);
        // The simulation may be in chaos mode too, and must not shuffle alike.
        let settings = settings.chaos(Some(!simulation.hash()));
        Ok(Self {
            twin: Simulation::new(simulation.content().clone(), settings)?,
            allows_inert: false,
        })
    }

    /// A small pool for a simulation's twin, with another number of threads than the simulation
    /// has.
    pub fn pool_for(simulation: &Simulation) -> Result<Arc<dyn Executor>, PoolError> {
        let threads = if simulation.executor().threads() == 2 { 3 } else { 2 };
        Ok(Arc::new(Pool::new(threads)?))
    }

    /// Sets whether objects may have modules whose class is not registered. By default they may
    /// not.
    #[must_use]
    pub fn allow_inert(self, allows_inert: bool) -> Self {
        Self { allows_inert, ..self }
    }

    /// Runs one tick of the simulation, and checks it. The game may do anything between ticks.
    pub fn step(&mut self, simulation: &mut Simulation) -> Result<(), VerifyError> {
        let tick = simulation.tick();
        let lost = self.twin.load(&Save::read(&simulation.save()?.to_bytes()[..])?)?.dropped;
        if !lost.is_empty() {
            return Err(VerifyError::Unsaved(lost));
        }
        if self.twin.hash() != simulation.hash() {
            return Err(self.divergence(simulation, tick, "load")?);
        }
        let (ours, theirs) = (simulation.probed_step()?, self.twin.probed_step()?);
        if ours.last() != theirs.last() {
            let first = ours.iter().zip(&theirs).find(|(ours, theirs)| ours != theirs);
            return Err(self.divergence(simulation, tick, first.map_or("", |(step, _)| step.0))?);
        }
        self.check_classes(simulation)
    }

    fn check_classes(&self, simulation: &Simulation) -> Result<(), VerifyError> {
        let modules = simulation.spawned_templates().flat_map(Template::modules);
        let inert = modules.filter(|it| simulation.content().is_inert(it) && !self.allows_inert);
        let classes: BTreeSet<_> = inert.map(|module| module.class().to_owned()).collect();
        if classes.is_empty() { Ok(()) } else { Err(VerifyError::Inert(Vec::from_iter(classes))) }
    }

    fn divergence(
        &self,
        simulation: &Simulation,
        tick: Tick,
        function: &'static str,
    ) -> Result<VerifyError, SaveError> {
        let mut differences = simulation.save()?.diff(&self.twin.save()?, WEIGHED)?.first;
        differences.sort_by_key(|each| each.class.is_none());
        differences.truncate(REPORTED);
        Ok(VerifyError::Diverged(Divergence { tick, function, differences }))
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the twin differs in tick {}, from `{}` on", self.tick.0, self.function)?;
        self.differences.first().map_or(Ok(()), |first| write!(f, ": {first}"))
    }
}
