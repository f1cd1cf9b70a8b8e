//! A running world.

use std::any::Any;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use phalanx_ecs::{Host, Modules, Phase, World};
use phalanx_jobs::Executor;

use super::{
    BETWEEN_TICKS, EventFilter, Journal, Settings, SortSpace, Tracer, Types, WarningHandler,
    warn_on_standard_error,
};
use crate::base::math::Transform;
use crate::base::{Error, ObjectId, Teams, Tick};
use crate::grid::Grid;
use crate::mail::{Address, MessageKind, Outbox, Stamp, Waiting};
use crate::object::{
    ChunkDirectory, Content, Lane, OrderTicket, Profiler, Scene, Spawn, TemplateId, View, Zones,
};

/// Lists that are kept between ticks, so that a steady world does not allocate.
#[derive(Default)]
pub(crate) struct Buffers {
    pub(crate) jobs: Vec<u32>,
    /// For each lane, the mail that is being delivered.
    pub(crate) mail: Vec<Outbox<Address>>,
    pub(crate) effects: Vec<Outbox<()>>,
    /// Stamped items of all lanes, in order: the stamp, the lane and the position there.
    pub(crate) merged: Vec<(Stamp, u32, u32)>,
    pub(crate) job_keys: Vec<u64>,
    /// The spawn requests, each with its rank, its lane and its place there.
    pub(crate) requested: Vec<(u64, u32, u32)>,
    pub(crate) ids: Vec<ObjectId>,
    pub(crate) spawns: Vec<Spawn>,
    pub(crate) vacated: Vec<phalanx_ecs::Location>,
    pub(crate) sorting: SortSpace,
    /// For each lane, the local transforms that it has found changed.
    pub(crate) changes: Vec<Vec<(ObjectId, Transform)>>,
}

impl Buffers {
    pub(crate) fn new(kinds: &[MessageKind], threads: usize) -> Self {
        Self {
            mail: (0..threads).map(|_| Outbox::new(kinds)).collect(),
            effects: (0..threads).map(|_| Outbox::new(kinds)).collect(),
            ..Self::default()
        }
    }
}

/// The name of each step of a tick, and the hash after it.
pub(crate) type Probes = Vec<(&'static str, u64)>;

/// A world of objects that advances in ticks.
///
/// Content, settings and calls decide its state. The executor, the CPU and looking at it do not.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// let content = Registry::new().template("Rock", |_| {}).load(&[]);
/// let mut sim = Simulation::new(content.clone(), Settings::default().seed(7))?;
/// let rock = sim.spawn(Spawn::new(content.find("Rock").unwrap(), Vec3::X))?;
/// sim.step()?;
/// assert_eq!((sim.tick(), sim.get(rock)), (Tick(1), Some(&Position(Vec3::X))));
/// # Ok::<(), phalanx_core::Error>(())
/// ```
pub struct Simulation {
    pub(crate) scene: Scene,
    pub(crate) types: Arc<Types>,
    pub(crate) tracer: Option<Arc<dyn Tracer>>,
    pub(crate) store: World,
    pub(crate) modules: Modules<Simulation>,
    pub(crate) waiting: Waiting,
    /// The lanes' pending orders that no later one has replaced. It is empty between ticks.
    pub(crate) pending: BTreeMap<ObjectId, Option<u64>>,
    /// The order that the effects being applied were deferred for, until one of them decides it.
    pub(crate) undecided: Option<(ObjectId, OrderTicket)>,
    /// What objects are to become in the deletion phase. It is empty between ticks.
    pub(crate) template_changes: BTreeMap<ObjectId, TemplateId>,
    pub(crate) journal: Journal,
    pub(crate) event_filter: EventFilter,
    pub(crate) on_warning: WarningHandler,
    /// How many world modules there were when all were last known to survive a save.
    pub(crate) checked_modules: usize,
    /// The files that it was loaded from with a loss, which its saves must not replace.
    pub(crate) fuller_saves: Vec<PathBuf>,
    pub(crate) executor: Arc<dyn Executor>,
    /// One lane for each thread. Serial code uses the first.
    pub(crate) lanes: Vec<Lane>,
    pub(crate) buffers: Buffers,
    pub(crate) max_objects: usize,
    pub(crate) max_messages: usize,
    pub(crate) chaos: Option<u64>,
    pub(crate) hash_every_tick: bool,
    /// The phase being run, if a tick is.
    pub(crate) phase: Option<Phase>,
    /// The name of the step that began last.
    pub(crate) step: &'static str,
    pub(crate) steps: Vec<(Phase, &'static str, Duration)>,
    /// The error that has stopped it, until it is restored or loaded.
    pub(crate) fault: Option<Error>,
    /// Counts the changes other than orders, which a recording cannot repeat.
    pub(crate) edits: u64,
    /// The hash after each step, which is kept only while a twin checks a tick.
    pub(crate) probes: Option<Probes>,
}

impl Simulation {
    /// An empty world with only the neutral team. Fails if the content has errors.
    pub fn new(content: Arc<Content>, settings: Settings) -> Result<Self, Error> {
        if content.diagnostics().errors() > 0 {
            return Err(Error::Content(content.diagnostics().clone()));
        }
        let Settings { seed, map_size, executor, chaos, max_objects, profile, tracer, .. } =
            settings;
        if !Settings::is_map_size(map_size) {
            return Err(Error::Invalid("map size"));
        }
        let kinds = content.message_kinds();
        let threads = executor.threads().max(1);
        let warnings: Vec<_> = kinds.iter().map(|kind| kind.warning.is_some()).collect();
        Ok(Self {
            types: Arc::new(Types::new(&content)),
            tracer: tracer.clone(),
            store: World::new(),
            modules: Modules::default(),
            waiting: Waiting::new(kinds),
            pending: BTreeMap::new(),
            undecided: None,
            template_changes: BTreeMap::new(),
            journal: Journal::new(kinds),
            event_filter: EventFilter { wanted: warnings.clone(), keeps_changes: false },
            on_warning: settings.on_warning.unwrap_or_else(warn_on_standard_error),
            checked_modules: 0,
            fuller_saves: Vec::new(),
            executor,
            lanes: (0..threads).map(|number| Lane::new(number, kinds)).collect(),
            buffers: Buffers::new(kinds, threads),
            max_objects: max_objects.min(Settings::MOST_OBJECTS),
            max_messages: settings.max_messages,
            hash_every_tick: settings.hash_every_tick,
            chaos,
            phase: None,
            step: "",
            steps: Vec::new(),
            fault: None,
            edits: 0,
            probes: None,
            scene: Scene {
                tick: Tick(0),
                seed,
                map_size,
                teams: Teams::default(),
                directory: ChunkDirectory::new(&content),
                frozen: Vec::new(),
                grid: Grid::default(),
                pass: BETWEEN_TICKS,
                pass_key: 0,
                recording: warnings,
                profiler: Profiler::new(
                    profile,
                    tracer.map(|it| Arc::new(it) as Arc<dyn Zones>),
                    threads,
                ),
                content,
            },
        })
    }

    /// Recovers the simulation in a callback kept by a lower layer, which cannot name this type.
    pub(crate) fn from_any(simulation: &mut dyn Any) -> &mut Self {
        simulation.downcast_mut().expect("only a simulation runs what its hooks have left")
    }

    #[inline]
    pub(crate) fn probe(&mut self, step: &'static str) {
        if let Some(mut probes) = self.probes.take() {
            probes.push((step, self.hash()));
            self.probes = Some(probes);
        }
    }

    /// The view as it was last published, for addressing messages.
    #[inline]
    pub(crate) fn last_view(&self) -> View<'_> {
        View::new(&self.scene, self.store.entities(), self.modules.store())
    }

    /// The view, and the lane that serial code sends through.
    #[inline]
    pub(crate) fn serial(&mut self) -> (View<'_>, &mut Lane) {
        (View::new(&self.scene, self.store.entities(), self.modules.store()), &mut self.lanes[0])
    }

    pub(crate) fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Runs a named step, for profiles, traces and a twin.
    pub(crate) fn timed(&mut self, name: &'static str, step: impl FnOnce(&mut Self)) {
        self.measure(name, step);
        self.probe(name);
    }

    fn measure(&mut self, name: &'static str, step: impl FnOnce(&mut Self)) {
        self.step = name;
        let started = self.scene.profiler.start(name);
        step(self);
        let time = self.scene.profiler.stop(started);
        if let Some(phase) = self.phase.filter(|_| started.is_some()) {
            match self.steps.iter_mut().find(|step| step.0 == phase && step.1 == name) {
                Some(step) => step.2 += time,
                None => self.steps.push((phase, name, time)),
            }
        }
    }
}

impl Host for Simulation {
    fn modules(&self) -> &Modules<Self> {
        &self.modules
    }

    fn modules_mut(&mut self) -> &mut Modules<Self> {
        self.edits += 1;
        &mut self.modules
    }

    fn call(&mut self, name: &'static str, function: &mut dyn FnMut(&mut Self)) {
        self.measure(name, function);
    }

    fn called(&mut self, name: &'static str) {
        self.probe(name);
    }
}
