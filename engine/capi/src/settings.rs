//! How a simulation is set up.

use std::ffi::c_void;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;

use phalanx_content::limits;
use phalanx_core::{Content, Settings};
use phalanx_jobs::{Executor, Pool, Serial};
use phalanx_rts::scenario::{self, Scenario, ScenarioFile};

use crate::boundary::{Failure, Outcome};
use crate::executor::{Foreign, PhxExecutor};
use crate::extensible::extensible;
use crate::float_mode::StandardMode;
use crate::profiling::{ForeignTracer, PhxTracer};
use crate::text::{PhxText, c_string};

/// How a simulation is set up. Zero is the default for everything.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSettings {
    /// Its sizeof.
    pub size: u32,
    /// The size of a pool of the library's own, the calling thread included. The default is 1.
    pub threads: u32,
    /// The game's job system, in place of a pool.
    pub executor: *const PhxExecutor,
    /// What all random numbers are keyed by. The default is the scenario's, or else 1.
    pub seed: u64,
    /// The far corner of the map. The default is the scenario's, or else 2,000 by 2,000.
    pub map_size: [f32; 2],
    /// A scenario file to start from.
    pub scenario: PhxText,
    /// The size of a built-in battle to start from, in place of a scenario.
    pub battle_units: u32,
    /// How many objects there may be. The default is 4,194,304, or four times what the scenario
    /// places if that is more.
    pub max_objects: u32,
    /// Shuffles rows and jobs with this seed. The result must not change.
    pub chaos: u64,
    /// Whether to keep events for `phx_sim_events`.
    pub events: bool,
    /// Whether each step is checked against a twin, which is slow and finds hidden state. A step
    /// then also fails if an object has a module whose class is not registered.
    pub verify: bool,
    /// Never read. It is padding in programs whose struct ends here.
    pub reserved: [u8; 6],
    /// Whether `verify` accepts modules whose class is not registered, which it cannot check.
    pub allow_inert: bool,
    /// Whether `events` include `order_queued`, `order_began`, `order_ended` and `arrived`, of which
    /// a large army has many.
    pub order_events: bool,
    /// The text of a scenario to start from, in place of a file. Its `content` is not read.
    pub scenario_text: PhxText,
    /// The game's profiler, or null. Without one, the simulation reports to Tracy if that is started.
    pub tracer: *const PhxTracer,
    /// Takes each warning, on the thread that steps. The text lasts for the call. By default the
    /// first 50 are written to standard error.
    pub on_warning: Option<unsafe extern "C" fn(user: *mut c_void, message: PhxText)>,
    /// Passed to `on_warning`. It must outlast the simulation.
    pub user: *mut c_void,
    /// The number of computer players of a match on a generated map, in place of a scenario.
    pub bots: u32,
    /// Whether to time steps and modules, for the question `Profile`.
    pub profile: bool,
    /// Whether recordings and lockstep hash every tick, even of a large world.
    pub hash_every_tick: bool,
}

extensible!(
    PhxSettings: threads, executor, seed, map_size, scenario, battle_units, max_objects, chaos,
    events, verify, reserved, allow_inert, order_events, scenario_text, tracer, on_warning, user, bots,
    profile, hash_every_tick
);

impl PhxSettings {
    /// # Safety
    /// Its texts are valid.
    pub(crate) unsafe fn scenario(&self, content: &Content) -> Outcome<Option<ScenarioFile>> {
        // SAFETY: by the contract.
        let (path, text) = unsafe { (self.scenario.optional()?, self.scenario_text.optional()?) };
        Ok(Some(match (path, text, self.battle_units, self.bots) {
            (None, None, 0, 0) => return Ok(None),
            (Some(path), None, 0, 0) => Scenario::open(path)?,
            (None, Some(text), 0, 0) => Scenario::parse("scenario", text.as_bytes())?,
            (None, None, units, 0) if u64::from(units) <= limits::OBJECTS => {
                scenario::battle(units).into()
            }
            (None, None, _, 0) => return Err(Failure::argument("the battle has too many units")),
            (None, None, 0, bots) => {
                scenario::bot_match(bots, 1, content).map_err(Failure::argument)?.into()
            }
            _ => {
                return Err(Failure::argument(
                    "there is both a scenario and a battle, or two of either",
                ));
            }
        }))
    }

    /// Gives a warning to the game, or else to standard error.
    pub(crate) fn warn(&self, warning: impl Display) {
        match self.on_warning {
            // SAFETY: the game gave it for this, and the text outlasts the call.
            Some(take) => unsafe { take(self.user, PhxText::of(&c_string(&warning.to_string()))) },
            // If standard error cannot be written, there is nowhere left to say so.
            None => _ = writeln!(io::stderr(), "{warning}"),
        }
        StandardMode::reassert();
    }

    /// # Safety
    /// Its pointers are valid, and its callbacks work for as long as the result is in use.
    pub(crate) unsafe fn applied_to(&self, mut settings: Settings) -> Outcome<Settings> {
        if self.seed != 0 {
            settings = settings.seed(self.seed);
        }
        if self.map_size != [0.0; 2] {
            settings = settings.map_size(self.map_size.into());
        }
        if self.max_objects != 0 {
            settings = settings.max_objects(self.max_objects as usize);
        }
        let executor: Arc<dyn Executor> = match (self.executor.is_null(), self.threads) {
            // SAFETY: by the contract.
            (false, 0) => Arc::new(unsafe { Foreign::new(self.executor) }?),
            (false, _) => return Err(Failure::argument("there is both a pool and an executor")),
            (true, 0 | 1) => Arc::new(Serial),
            (true, threads) => Arc::new(
                Pool::with_start_hook(threads as usize, phalanx_tracy::name_worker)
                    .map_err(Failure::argument)?,
            ),
        };
        let tracer = match self.tracer.is_null() {
            true => phalanx_tracy::tracer(),
            // SAFETY: by the contract.
            false => Some(Arc::new(unsafe { ForeignTracer::new(self.tracer) }?) as _),
        };
        if self.on_warning.is_some() {
            let listener = Listener(*self);
            settings = settings.on_warning(move |warning| listener.warn(warning));
        }
        let settings =
            settings.tracer(tracer).profile(self.profile).hash_every_tick(self.hash_every_tick);
        Ok(settings.executor(executor).chaos((self.chaos != 0).then_some(self.chaos)))
    }
}

/// Settings that are kept only for their `on_warning`.
struct Listener(PhxSettings);

// SAFETY: `user` is only handed back, and no other pointer is read.
unsafe impl Send for Listener {}
// SAFETY: as above.
unsafe impl Sync for Listener {}

impl Listener {
    fn warn(&self, warning: impl Display) {
        self.0.warn(warning);
    }
}
