//! Making a simulation, and stepping it.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use phalanx_content::limits;
use phalanx_core::event::{OrderBegan, OrderEnded, OrderQueued};
use phalanx_core::save::{Recorder, Replay, Twin};
use phalanx_core::{Content, Observer, Settings, Simulation};
use phalanx_jobs::{Executor, Pool, Serial};
use phalanx_rts::scenario::{self, Outcome as Ending, Scenario, Staging};
use phalanx_rts::{Fired, Reached};

use crate::arguments::put;
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::content::PhxContent;
use crate::executor::{Foreign, PhxExecutor};
use crate::extensible::{Extensible, extensible, fill, read};
use crate::handles::{Handle, handle};
use crate::text::{PhxText, Texts};

/// A world of objects that advances in ticks. One thread at a time may use it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSim {
    id: u64,
}

handle!(PhxSim => Mutex<SimData>);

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
}

/// How far a simulation has come.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxProgress {
    /// Its sizeof.
    pub size: u32,
    /// The tick that comes next.
    pub tick: u32,
    /// The tick that its scenario or its replay stops before, or 0 if there is none.
    pub end: u32,
    /// How many ticks make a second.
    pub ticks_per_second: u32,
    /// The far corner of the map.
    pub map_size: [f32; 2],
    /// How many objects there are, corpses and projectiles included.
    pub objects: u64,
    /// How many shots have been fired.
    pub shots: u64,
    /// How many objects have died of an enemy's hit.
    pub kills: u64,
    /// How many players there are. Their teams are numbered from 1.
    pub players: u32,
    /// The alliance that has won, if `is_won`.
    pub winner: u32,
    /// Whether a victory rule has ended the match.
    pub is_over: bool,
    /// Whether it has a winner.
    pub is_won: bool,
}

extensible!(
    PhxSettings: threads, executor, seed, map_size, scenario, battle_units, max_objects, chaos,
    events, verify, reserved, allow_inert, order_events
);
extensible!(
    PhxProgress: tick, end, ticks_per_second, map_size, objects, shots, kills, players, winner,
    is_over, is_won
);

pub(crate) struct SimData {
    pub(crate) sim: Simulation,
    pub(crate) end: u32,
    pub(crate) recorder: Option<Recorder<BufWriter<File>>>,
    /// The replay in progress, with the file that it reads.
    pub(crate) replay: Option<(PathBuf, Replay)>,
    twin: Option<Twin>,
    pub(crate) observer: Option<Observer>,
    pub(crate) texts: Texts,
}

/// Makes a simulation, which is empty unless the settings name a scenario or a battle.
///
/// # Safety
/// `settings` and `sim` are valid, and an executor does what `PhxExecutor` describes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_create(
    content: PhxContent,
    settings: *const PhxSettings,
    sim: Option<&mut MaybeUninit<PhxSim>>,
) -> PhxStatus {
    guard(|| {
        put(sim, || {
            let content = content.get()?;
            // SAFETY: by the contract.
            unsafe { SimData::new(&content, &read(settings)?) }.map(PhxSim::create)
        })
    })
}

/// Runs one tick.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_step(sim: PhxSim) -> PhxStatus {
    guard(|| sim.with(SimData::step))
}

/// A hash of all that affects later ticks. It is the same on any machine and any threads.
///
/// # Safety
/// `hash` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_hash(
    sim: PhxSim,
    hash: Option<&mut MaybeUninit<u64>>,
) -> PhxStatus {
    guard(|| put(hash, || sim.with(|game| Ok(game.sim.hash()))))
}

/// Fills in how far it has come.
///
/// # Safety
/// `progress` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_sim_progress(sim: PhxSim, progress: *mut PhxProgress) -> PhxStatus {
    guard(|| {
        let now = sim.with(|game| Ok(game.progress()))?;
        // SAFETY: by the contract.
        unsafe { fill(progress, now) }
    })
}

/// Frees a simulation, and ends its threads. A recording that was not finished stays cut short.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_destroy(sim: PhxSim) -> PhxStatus {
    guard(|| sim.destroy())
}

impl SimData {
    /// # Safety
    /// The pointers in `wanted` are valid, and its executor works for as long as the game lasts.
    unsafe fn new(content: &Arc<Content>, wanted: &PhxSettings) -> Outcome<Self> {
        // SAFETY: by the contract.
        let file = match (unsafe { wanted.scenario.optional() }?, wanted.battle_units) {
            (None, 0) => None,
            (Some(path), 0) => Some(Scenario::open(path)?),
            (None, units) if u64::from(units) <= limits::OBJECTS => {
                Some(scenario::battle(units).into())
            }
            (None, _) => return Err(Failure::argument("the battle has too many units")),
            (Some(_), _) => return Err(Failure::argument("there is both a scenario and a battle")),
        };
        let staging = file.as_ref().map(|file| Staging::new(file, content)).transpose()?;
        if let Some(warnings) = staging.iter().map(Staging::warnings).find(|it| !it.is_empty()) {
            // If standard error cannot be written, there is nowhere left to say so.
            writeln!(io::stderr(), "{warnings}").ok();
        }
        let settings = staging.as_ref().map_or_else(Settings::default, Staging::settings);
        // SAFETY: by the contract.
        let settings = unsafe { wanted.applied_to(settings) }?;
        let mut sim = Simulation::new(Arc::clone(content), settings)?;
        sim.record_all(wanted.events);
        let follows_orders = wanted.events && wanted.order_events;
        sim.record::<OrderQueued>(follows_orders);
        sim.record::<OrderBegan>(follows_orders);
        sim.record::<OrderEnded>(follows_orders);
        sim.record::<Reached>(follows_orders);
        staging.map_or(Ok(()), |staging| staging.apply(&mut sim))?;

        let twin = || -> Outcome<Twin> {
            let pool = Twin::pool_for(&sim).map_err(Failure::argument)?;
            Ok(Twin::new(&sim, pool)?.allow_inert(wanted.allow_inert))
        };
        let twin = wanted.verify.then(twin).transpose()?;
        let (recorder, replay, observer, texts) = Default::default();
        let end = file.map_or(0, |file| file.scenario.ticks);
        Ok(Self { sim, end, recorder, replay, twin, observer, texts })
    }

    fn step(&mut self) -> Outcome {
        let Self { sim, recorder, replay, twin, .. } = self;
        if let Some((_, replay)) = replay {
            let end = || Failure::not_found("further tick in the recording");
            return replay.step(sim)?.then_some(()).ok_or_else(end);
        }
        recorder.iter_mut().try_for_each(|recorder| recorder.before_step(sim))?;
        match twin {
            Some(twin) => twin.step(sim)?,
            None => sim.step()?,
        }
        Ok(recorder.iter_mut().try_for_each(|recorder| recorder.after_step(sim))?)
    }

    fn progress(&self) -> PhxProgress {
        let sim = &self.sim;
        let ending = scenario::outcome(sim);
        let winner = if let Some(Ending::Won(alliance)) = ending { Some(alliance) } else { None };
        PhxProgress {
            size: PhxProgress::SIZE,
            tick: sim.tick().0,
            end: self.end,
            ticks_per_second: sim.content().scale().ticks_per_second,
            map_size: sim.map_size().into(),
            objects: sim.object_count() as u64,
            shots: sim.count::<Fired>(),
            kills: sim.kills(),
            players: sim.teams().players().count() as u32,
            winner: winner.unwrap_or(0),
            is_over: ending.is_some(),
            is_won: winner.is_some(),
        }
    }
}

impl PhxSettings {
    /// # Safety
    /// `executor` is valid, and works for as long as the result is in use.
    unsafe fn applied_to(&self, mut settings: Settings) -> Outcome<Settings> {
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
            (true, threads) => Arc::new(Pool::new(threads as usize).map_err(Failure::argument)?),
        };
        Ok(settings.executor(executor).chaos((self.chaos != 0).then_some(self.chaos)))
    }
}
