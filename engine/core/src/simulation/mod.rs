//! A running world.

mod access;
mod births;
pub(crate) mod casting;
mod checkpoint;
mod contacts;
mod delivery;
mod family;
mod fingerprint;
mod input;
mod journal;
mod lane;
mod loading;
mod named_orders;
mod observer;
mod orders;
mod passes;
mod postponed;
mod publishing;
mod reactions;
mod roster;
mod saving;
mod settings;
mod sorting;
mod sweep;
mod tick;
mod transforms;
mod translation;
mod visit;
mod wakes;
mod warnings;
mod watching;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use phalanx_ecs::{Host, Modules, Phase, World};
use phalanx_jobs::Executor;

pub(crate) use self::births::Birth;
pub use self::births::Spawn;
pub use self::checkpoint::Checkpoint;
pub(crate) use self::family::Family;
use self::journal::{EventFilter, Journal};
pub(crate) use self::lane::{Lane, Request};
pub use self::observer::Observer;
use self::roster::Roster;
pub use self::settings::Settings;
pub use self::translation::LoadReport;
pub(crate) use self::watching::InputMark;
use crate::grid::Grid;
use crate::mail::{Address, MessageKind, Outbox, Waiting};
use crate::math::Vec2;
use crate::profile::Meter;
use crate::view::FrozenChunk;
use crate::{Content, Error, Teams, Tick, View};

/// What all hooks may read while they run.
pub(crate) struct Scene {
    pub(crate) content: Arc<Content>,
    pub(crate) tick: Tick,
    pub(crate) seed: u64,
    pub(crate) map_size: Vec2,
    pub(crate) teams: Teams,
    pub(crate) roster: Roster,
    /// By chunk number.
    pub(crate) frozen: Vec<FrozenChunk>,
    pub(crate) grid: Grid,
    /// Counts the serial and parallel stretches of a tick, for ordering what they send.
    pub(crate) pass: u32,
    pub(crate) pass_key: u64,
    /// For each kind of event, whether hooks build it.
    pub(crate) recording: Vec<bool>,
    pub(crate) meter: Meter,
}

/// Lists that are kept between ticks, so that a steady world does not allocate.
#[derive(Default)]
struct Buffers {
    jobs: Vec<u32>,
    /// For each lane, the mail that is being delivered.
    mail: Vec<Outbox<Address>>,
    effects: Vec<Outbox<()>>,
    /// Stamped items of all lanes, in order: the stamp, the lane and the position there.
    merged: Vec<(crate::mail::Stamp, u32, u32)>,
    ids: Vec<crate::ObjectId>,
    spawns: Vec<Spawn>,
    vacated: Vec<phalanx_ecs::Location>,
    sorting: sorting::Space,
    changes: Vec<transforms::Changes>,
}

impl Buffers {
    fn new(kinds: &[MessageKind], threads: usize) -> Self {
        Self {
            mail: (0..threads).map(|_| Outbox::new(kinds)).collect(),
            effects: (0..threads).map(|_| Outbox::new(kinds)).collect(),
            ..Self::default()
        }
    }
}

/// A world of objects that advances in ticks.
///
/// Content, settings and calls decide its state. The executor, the CPU and looking at it do not.
pub struct Simulation {
    scene: Scene,
    store: World,
    modules: Modules<Simulation>,
    waiting: Waiting,
    /// The lanes' pending orders that no later one has replaced. It is empty between ticks.
    pending: BTreeMap<crate::ObjectId, Option<u64>>,
    journal: Journal,
    event_filter: EventFilter,
    on_warning: warnings::WarningHandler,
    /// How many world modules there were when all were last known to survive a save.
    checked_modules: usize,
    /// The files that it was loaded from with a loss, which its saves must not replace.
    fuller_saves: Vec<PathBuf>,
    executor: Arc<dyn Executor>,
    /// One for each thread. Serial code uses the first.
    lanes: Vec<Lane>,
    buffers: Buffers,
    max_objects: usize,
    max_messages: usize,
    chaos: Option<u64>,
    /// The phase being run, if a tick is.
    phase: Option<Phase>,
    /// The name of the step that began last.
    step: &'static str,
    steps: Vec<(Phase, &'static str, Duration)>,
    /// What has stopped it for good.
    fault: Option<Error>,
    /// Counts the changes other than orders, which a recording cannot repeat.
    edits: u64,
    /// Present while a twin checks a tick.
    probes: Option<watching::Probes>,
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
            store: World::new(),
            modules: Modules::default(),
            waiting: Waiting::new(kinds),
            pending: BTreeMap::new(),
            journal: Journal::new(kinds),
            event_filter: EventFilter { wanted: warnings.clone(), keeps_changes: false },
            on_warning: settings.on_warning.unwrap_or_else(warnings::to_standard_error),
            checked_modules: 0,
            fuller_saves: Vec::new(),
            executor,
            lanes: (0..threads).map(|_| Lane::new(kinds)).collect(),
            buffers: Buffers::new(kinds, threads),
            max_objects: max_objects.min(Settings::MOST_OBJECTS),
            max_messages: settings.max_messages,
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
                roster: Roster::new(&content),
                frozen: Vec::new(),
                grid: Grid::default(),
                pass: tick::BETWEEN_TICKS,
                pass_key: 0,
                recording: warnings,
                meter: Meter { timing: profile, tracer },
                content,
            },
        })
    }

    /// The view as it was last published, for addressing messages.
    #[inline]
    fn last_view(&self) -> View<'_> {
        View::new(&self.scene, self.store.entities(), &self.modules)
    }

    /// The view, and the lane that serial code sends through.
    #[inline]
    fn serial(&mut self) -> (View<'_>, &mut Lane) {
        (View::new(&self.scene, self.store.entities(), &self.modules), &mut self.lanes[0])
    }

    fn fail(&mut self, error: Error) {
        self.fault.get_or_insert(error);
    }

    fn check(&self) -> Result<(), Error> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// Runs a named step, for profiles, traces and a twin.
    fn timed(&mut self, name: &'static str, step: impl FnOnce(&mut Self)) {
        self.measure(name, step);
        self.probe(name);
    }

    fn measure(&mut self, name: &'static str, step: impl FnOnce(&mut Self)) {
        self.step = name;
        let started = self.scene.meter.start(name);
        step(self);
        let time = self.scene.meter.stop(started);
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
