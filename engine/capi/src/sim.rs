//! Making a simulation, and stepping it.

use std::fs::File;
use std::io::BufWriter;
use std::mem::MaybeUninit;
use std::sync::{Arc, Mutex};

use phalanx_core::content::limits;
use phalanx_core::content::scenario::Scenario;
use phalanx_core::jobs::{Executor, Pool, Serial};
use phalanx_core::save::{Recorder, Replay, Twin};
use phalanx_core::{Content, Observer, Settings, Simulation};
use phalanx_rts::Fired;
use phalanx_rts::scenario::{self, Outcome as Ending, Staging};

use crate::arguments::{Extensible, PhxText, Texts, extensible, fill, given, put};
use crate::boundary::{Failure, Outcome, PhxStatus, guard};
use crate::content::PhxContent;
use crate::executor::{Foreign, PhxExecutor};
use crate::handles::{Handle, handle};

/// A world of objects that advances in ticks. One thread at a time may use it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSim {
    id: u64,
}

handle!(PhxSim => Mutex<Game>);

/// How a simulation is set up. Zero is the default for everything.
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
    /// How many objects there may be. The default is 16,777,216.
    pub max_objects: u32,
    /// Shuffles rows and jobs with this seed. The result must not change.
    pub chaos: u64,
    /// Whether to keep events for `phx_sim_events`.
    pub events: bool,
    /// Whether each step is checked against a twin, which is slow and finds hidden state.
    pub verify: bool,
}

/// How far a simulation has come.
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

extensible!(PhxSettings, PhxProgress);

pub(crate) struct Game {
    pub(crate) sim: Simulation,
    pub(crate) end: u32,
    pub(crate) recorder: Option<Recorder<BufWriter<File>>>,
    pub(crate) replay: Option<Replay>,
    twin: Option<Twin>,
    pub(crate) observer: Option<Observer>,
    pub(crate) texts: Texts,
}

/// Makes a simulation, which is empty unless the settings name a scenario or a battle.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_create(
    content: PhxContent,
    settings: Option<&PhxSettings>,
    sim: Option<&mut MaybeUninit<PhxSim>>,
) -> PhxStatus {
    guard(|| put(sim, || Game::new(&*content.get()?, given(settings)?).map(PhxSim::create)))
}

/// Runs one tick.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_step(sim: PhxSim) -> PhxStatus {
    guard(|| sim.with(Game::step))
}

/// A hash of all that affects later ticks. It is the same on any machine and any threads.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_hash(sim: PhxSim, hash: Option<&mut MaybeUninit<u64>>) -> PhxStatus {
    guard(|| put(hash, || sim.with(|game| Ok(game.sim.hash()))))
}

/// Fills in how far it has come.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_progress(sim: PhxSim, progress: Option<&mut PhxProgress>) -> PhxStatus {
    guard(|| sim.with(|game| fill(progress, game.progress())))
}

/// Frees a simulation, and ends its threads. A recording that was not finished stays cut short.
#[unsafe(no_mangle)]
pub extern "C" fn phx_sim_destroy(sim: PhxSim) -> PhxStatus {
    guard(|| sim.destroy())
}

impl Game {
    fn new(content: &Arc<Content>, wanted: &PhxSettings) -> Outcome<Self> {
        let file = match (wanted.scenario.optional()?, wanted.battle_units) {
            (None, 0) => None,
            (Some(path), 0) => Some(Scenario::open(path)?),
            (None, units) if u64::from(units) <= limits::OBJECTS => {
                Some(scenario::battle(units).into())
            }
            (None, _) => return Err(Failure::argument("the battle has too many units")),
            (Some(_), _) => return Err(Failure::argument("there is both a scenario and a battle")),
        };
        let staging = file.as_ref().map(|file| Staging::new(file, content)).transpose()?;
        let settings = staging.as_ref().map_or_else(Settings::default, Staging::settings);
        let mut sim = Simulation::new(Arc::clone(content), wanted.applied_to(settings)?)?;
        sim.record_all(wanted.events);
        staging.map_or(Ok(()), |staging| staging.apply(&mut sim))?;

        let other_threads = if sim.executor().threads() == 2 { 3 } else { 2 };
        let twin = || Ok::<_, Failure>(Twin::new(&sim, pool(other_threads)?)?.allow_inert(true));
        let twin = wanted.verify.then(twin).transpose()?;
        let (recorder, replay, observer, texts) = Default::default();
        let end = file.map_or(0, |file| file.scenario.ticks);
        Ok(Self { sim, end, recorder, replay, twin, observer, texts })
    }

    fn step(&mut self) -> Outcome {
        let Self { sim, recorder, replay, twin, .. } = self;
        if let Some(replay) = replay {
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
    fn applied_to(&self, mut settings: Settings) -> Outcome<Settings> {
        if self.seed != 0 {
            settings = settings.seed(self.seed);
        }
        if self.map_size != [0.0; 2] {
            settings = settings.map_size(self.map_size.into());
        }
        if self.max_objects != 0 {
            settings = settings.max_objects(self.max_objects as usize);
        }
        // SAFETY: only C makes settings, and it vouches for their pointers.
        let executor: Arc<dyn Executor> = match (unsafe { self.executor.as_ref() }, self.threads) {
            (Some(executor), 0) => Arc::new(Foreign::new(executor)?),
            (Some(_), _) => return Err(Failure::argument("there is both a pool and an executor")),
            (None, 0 | 1) => Arc::new(Serial),
            (None, threads) => pool(threads as usize)?,
        };
        Ok(settings.executor(executor).chaos((self.chaos != 0).then_some(self.chaos)))
    }
}

fn pool(threads: usize) -> Outcome<Arc<dyn Executor>> {
    Ok(Arc::new(Pool::new(threads).map_err(Failure::argument)?))
}
