//! Making a simulation, and stepping it.

use std::fs::File;
use std::io::BufWriter;
use std::mem::MaybeUninit;
use std::path::PathBuf;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex};

use phalanx_core::event::{OrderBegan, OrderEnded, OrderQueued};
use phalanx_core::save::{Recorder, Replay, Twin};
use phalanx_core::{Content, Observer, Settings, Simulation};

use phalanx_rts::scenario::{self, Outcome as Ending, Staging};
use phalanx_rts::{Fired, Reached};

use crate::arguments::put;
use crate::boundary::{Failure, Outcome, PHX_ERROR_BUSY, PhxStatus, guard};
use crate::content::PhxContent;

use crate::extensible::{Extensible, extensible, fill, read};
use crate::handles::{Handle, handle, stale};
use crate::lending::{Loan, borrow, lend};
use crate::revisions::Revisions;
use crate::settings::PhxSettings;
use crate::text::{PhxText, Texts, lasting};

/// A world of objects that advances in ticks. One thread at a time may use it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSim {
    id: u64,
}

handle!(PhxSim => Mutex<SimData>);

/// How far a simulation has come.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxProgress {
    /// Its sizeof.
    pub size: u32,
    /// The tick that comes next.
    pub tick: u32,
    /// The tick that its scenario or its replay stops before. It is 0 without either, and in a callback.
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
    /// Zeros. It is padding in programs whose struct ends here.
    pub reserved: [u8; 6],
    /// The side of a map cell.
    pub cell_size: f32,
}

extensible!(
    PhxProgress: tick, end, ticks_per_second, map_size, objects, shots, kills, players, winner,
    is_over, is_won, reserved, cell_size
);

pub(crate) struct SimData {
    pub(crate) sim: Simulation,
    pub(crate) end: u32,
    pub(crate) recorder: Option<Recorder<BufWriter<File>>>,
    /// The replay in progress, with the file that it reads.
    pub(crate) replay: Option<(PathBuf, Replay)>,
    twin: Option<Twin>,
    pub(crate) observer: Option<Observer>,
    pub(crate) revisions: Revisions,
    pub(crate) texts: Texts,
}

/// A simulation in the middle of its tick, as a callback has it.
enum Lent<'a> {
    ToChange(&'a mut Simulation),
    ToRead(&'a Simulation),
}

thread_local! {
 static LENT: Loan<Lent<'static>> = const { Loan::new() };
}

/// Keeps text for as long as a simulation lasts.
pub(crate) type Keep<'a> = &'a mut dyn FnMut(&str) -> PhxText;

impl PhxSim {
    pub(crate) fn lend<R>(sim: &mut Simulation, call: impl FnOnce(Self) -> R) -> R {
        lend(&LENT, NonNull::from(&mut Lent::ToChange(sim)).cast(), |id| call(Self { id }))
    }

    pub(crate) fn lend_to_read<R>(sim: &Simulation, call: impl FnOnce(Self) -> R) -> R {
        lend(&LENT, NonNull::from(&mut Lent::ToRead(sim)).cast(), |id| call(Self { id }))
    }

    /// Does what can only be done between ticks.
    pub(crate) fn with<R>(self, work: impl FnOnce(&mut SimData) -> Outcome<R>) -> Outcome<R> {
        // SAFETY: the work takes nothing.
        if unsafe { borrow(&LENT, self.id, |_| ()) }.is_ok() {
            return Err(Failure::new(PHX_ERROR_BUSY, "this cannot be done within a tick"));
        }
        Handle::with(self, work)
    }

    /// Does what serial code may do within a tick, as well as between two.
    pub(crate) fn change<R>(
        self,
        work: impl FnOnce(&mut Simulation, Keep<'_>) -> Outcome<R>,
    ) -> Outcome<R> {
        self.reach(|sim, keep| match sim {
            Lent::ToChange(sim) => work(sim, keep),
            Lent::ToRead(_) => {
                Err(Failure::new(PHX_ERROR_BUSY, "the PhxSim can only be read here"))
            }
        })
    }

    /// Like [`change`](Self::change), only to read.
    pub(crate) fn look<R>(
        self,
        work: impl FnOnce(&Simulation, Keep<'_>) -> Outcome<R>,
    ) -> Outcome<R> {
        self.reach(|sim, keep| match sim {
            Lent::ToChange(sim) => work(sim, keep),
            Lent::ToRead(sim) => work(sim, keep),
        })
    }

    fn reach<R>(self, work: impl FnOnce(&mut Lent<'_>, Keep<'_>) -> Outcome<R>) -> Outcome<R> {
        let mut work = Some(work);
        let mut run = |sim: &mut Lent<'_>, keep: Keep<'_>| {
            work.take().map_or_else(|| Err(stale(Self::NAME)), |work| work(sim, keep))
        };
        // SAFETY: the work can name none of the simulation's lifetimes, so it returns nothing of it.
        let lent = unsafe { borrow(&LENT, self.id, |sim| run(sim, &mut lasting)) }.ok();
        lent.unwrap_or_else(|| {
            self.with(|SimData { sim, texts, .. }| {
                run(&mut Lent::ToChange(sim), &mut |it| texts.keep(it))
            })
        })
    }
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
            unsafe { SimData::new(&content.compiled, &read(settings)?) }.map(PhxSim::create)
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
        let end = sim.with(|game| Ok(game.end)).unwrap_or(0);
        let now = sim.look(|sim, _| Ok(progress_of(sim, end)))?;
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
        let file = unsafe { wanted.scenario(content) }?;
        let staging = file.as_ref().map(|file| Staging::new(file, content)).transpose()?;
        if let Some(warnings) = staging.iter().map(Staging::warnings).find(|it| !it.is_empty()) {
            wanted.warn(warnings);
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
        let (recorder, replay, observer, revisions, texts) = Default::default();
        let end = file.map_or(0, |file| file.scenario.ticks);
        Ok(Self { sim, end, recorder, replay, twin, observer, revisions, texts })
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
}

fn progress_of(sim: &Simulation, end: u32) -> PhxProgress {
    let ending = scenario::outcome(sim);
    let winner = if let Some(Ending::Won(alliance)) = ending { Some(alliance) } else { None };
    PhxProgress {
        size: PhxProgress::SIZE,
        tick: sim.tick().0,
        end,
        ticks_per_second: sim.content().scale().ticks_per_second,
        map_size: sim.map_size().into(),
        objects: sim.object_count() as u64,
        shots: sim.count::<Fired>(),
        kills: sim.kills(),
        players: sim.teams().players().count() as u32,
        winner: winner.unwrap_or(0),
        is_over: ending.is_some(),
        is_won: winner.is_some(),
        reserved: [0; _],
        cell_size: sim.content().scale().cell,
    }
}
