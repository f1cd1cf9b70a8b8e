//! `run`: simulates a scenario, and reports what happened and where the time went.

mod dump;
mod events;
mod filming;
mod keeping;
mod ledger;
#[cfg(feature = "lockstep")]
mod lockstep;
mod options;
mod pilot;
mod plot;
mod replay;
mod report;
mod runner;
mod scripts;
mod summary;
mod sweep;
mod threads;
mod times;
mod tracing;

use std::path::PathBuf;

use phalanx_core::Registry;
use phalanx_core::content::scenario::Scenario;
use phalanx_core::save::Save;
use phalanx_rts::scenario::{Staging, battle};

pub(crate) use self::dump::Dump;
pub(crate) use self::events::EventLog;
pub(crate) use self::events::Json;
pub(crate) use self::filming::Filming;
pub(crate) use self::keeping::{FinalSave, Tape};
use self::ledger::{TickLedger, WorkLedger};
pub(crate) use self::options::Options;
use self::pilot::{Pilot, Resumption, Verification};
pub(crate) use self::replay::{Options as ReplayOptions, replay};
#[cfg(feature = "lockstep")]
pub(crate) use self::report::Departure;
use self::report::Report;
pub(crate) use self::runner::Recorder;
use self::runner::Runner;
pub(crate) use self::scripts::ScriptLog;
pub(crate) use self::sweep::sweep;
pub(crate) use self::times::{ClassTime, PhaseTime, TickTimes};
use self::tracing::TraceFile;
use crate::console;
use crate::failure::Failure;
use crate::output::Output;
use crate::stored::{Origin, blame};

pub(crate) fn run(options: &Options, registry: &Registry) -> Result<Report, Failure> {
    let file = match &options.scenario {
        Some(path) => Scenario::open(path)?,
        None => battle(options.units).into(),
    };
    let open = |path| Save::open(path).map(|save| (path, save)).map_err(blame(path));
    let loaded = options.load.as_deref().map(open).transpose()?;
    let mut origin =
        Origin { content: file.scenario.content.clone(), ticks: Some(file.scenario.ticks) };
    let content = match loaded.as_ref().filter(|_| options.scenario.is_none()) {
        Some((_, save)) => {
            origin = Origin::from_notes(save.notes());
            origin.load(&options.folders, registry)?
        }
        None => {
            origin.content = options.folders.or(&origin.content).to_vec();
            options.folders.load(&origin.content, registry)?
        }
    };
    let end = options.ticks.or(origin.ticks).unwrap_or(file.scenario.ticks);

    #[cfg(feature = "lockstep")]
    let (file, script) = match options.player.as_ref().filter(|_| loaded.is_none()) {
        Some(player) => lockstep::take_script(file, &content, player, &options.peers)?,
        None => (file, Default::default()),
    };
    let mut pilot: Box<dyn Pilot> = match loaded {
        Some((path, save)) => Box::new(Resumption::new(path, save)),
        None => {
            let staging = Staging::new(&file, &content)?;
            console::show_all(staging.warnings());
            Box::new(staging)
        }
    };
    if options.verify {
        pilot = Box::new(Verification::new(pilot, options.allow_inert));
    }
    #[cfg(feature = "lockstep")]
    if let Some(player) = &options.player {
        let (peers, notes) = (&options.peers, origin.to_notes());
        let inner = pilot;
        pilot = Box::new(lockstep::Lockstep { inner, player, peers, script, notes, online: None });
    }
    play(options, &Runner::of(options, content)?, &mut *pilot, end, &origin)
}

/// Opens the files that the options ask for, and runs.
fn play(
    options: &Options,
    runner: &Runner,
    pilot: &mut dyn Pilot,
    end: u32,
    origin: &Origin,
) -> Result<Report, Failure> {
    let Options { events, dump, csv, work_csv, trace, record, record_view, save, load, .. } =
        options;
    // Saving over the file that was loaded is how a match is carried on.
    let is_resaved = |path: &&PathBuf| {
        save.as_ref().is_some_and(|save| {
            save.is_file() && path.is_file() && same_file::is_same_file(save, path).unwrap_or(false)
        })
    };
    let inputs = options.scenario.iter().chain(load.iter().filter(|path| !is_resaved(path)));
    let outputs = [events, dump, csv, work_csv, trace, record, record_view];
    let [events, dump, csv, work_csv, trace, record, film] =
        Output::create_all(outputs, save, inputs.map(PathBuf::as_path))?;
    let save = save.clone().map(|path| FinalSave { path, notes: origin.to_notes() });
    let ticks = options.trace_ticks.clone().unwrap_or(0..u32::MAX);
    let recorders = [
        events.map(EventLog::new).map(boxed),
        dump.map(Dump::new).map(boxed),
        csv.map(TickLedger::new).map(boxed),
        record.map(|output| Tape::new(output, origin.to_notes())).map(boxed),
        film.map(|output| Filming::new(output, &origin.content)).map(boxed),
        work_csv.map(WorkLedger::new).map(boxed),
        Some(boxed(ScriptLog::default())),
    ];
    let trace = trace.map(|output| TraceFile::new(output, ticks, runner.crew())).transpose()?;
    runner.play(pilot, end, recorders.into_iter().flatten().collect(), trace, save)
}

pub(crate) fn boxed(recorder: impl Recorder + 'static) -> Box<dyn Recorder> {
    Box::new(recorder)
}
