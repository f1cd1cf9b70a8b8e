//! `run`: simulates a scenario, and reports what happened and where the time went.

mod csv_files;
mod history;
mod html;
#[cfg(feature = "lockstep")]
mod lockstep;
mod memory;
mod options;
mod sizes;

mod replay;
mod report;
mod runner;
mod summary;
mod sweep;
mod threads;
mod tick_driver;
mod times;
mod tracing;

use phalanx_core::Registry;
use phalanx_core::save::FileKind;

use self::csv_files::{TickCsv, WorkCsv};
pub(crate) use self::options::Options;
pub(crate) use self::replay::{Options as ReplayOptions, replay};
use self::report::Report;
use self::runner::Runner;
pub(crate) use self::sweep::sweep;
use self::tick_driver::{LoadDriver, TickDriver, VerifyDriver};
pub(crate) use self::times::{ClassTime, ModuleTime, PhaseTime, TickTimes, WorkTime};
use self::tracing::TraceFile;
use crate::console;
use crate::failure::Failure;
use crate::origin::Origin;
use crate::output::{Inputs, Output};
use crate::recorders::{MatchFiles, boxed};
use crate::start::{Request, Start};

pub(crate) fn run(options: &Options, registry: &Registry) -> Result<Report, Failure> {
    options.tracy.start()?;
    let Options { ref size, ticks, ref folders, .. } = *options;
    let (scenario, load) = (options.scenario.as_deref(), options.load.as_deref());
    let Start { file, loaded, origin, content, inputs } =
        Request { scenario, size, load, folders, ticks }.open(registry)?;
    let end = ticks.or(origin.ticks).unwrap_or(file.scenario.ticks);
    if let Some(saved) = loaded.as_ref().map(|loaded| loaded.save.tick().0) {
        if saved >= end && ticks.is_none() {
            console::note(&format!("no tick is left before {end}; give `--ticks` above {saved}"));
        }
        if options.seed.is_some() {
            console::note("`--seed` has no effect, since a save goes on with its own");
        }
    }

    #[cfg(feature = "lockstep")]
    let (file, script) = match options.player.as_ref().filter(|_| loaded.is_none()) {
        Some(player) => lockstep::take_script(file, &content, player, &options.peers)?,
        None => (file, Default::default()),
    };
    let mut tick_driver: Box<dyn TickDriver> = match loaded {
        Some(loaded) => Box::new(LoadDriver::new(loaded, options.files.save.as_deref())),
        None => Box::new(size.staging(&file, &content)?),
    };
    #[cfg(feature = "lockstep")]
    if options.peers.names().next().is_some() {
        let player = options.player.as_deref();
        let (peers, notes) = (&options.peers, origin.notes_for("desync.save".as_ref()));
        let inner = tick_driver;
        tick_driver =
            Box::new(lockstep::Lockstep { inner, player, peers, script, notes, online: None });
    }
    if options.verify {
        tick_driver = Box::new(VerifyDriver::new(tick_driver, options.allow_inert));
    }
    play(options, &Runner::of(options, content)?, &mut *tick_driver, end, &origin, &inputs)
}

/// Opens the files that the options ask for, and runs.
fn play(
    options: &Options,
    runner: &Runner,
    tick_driver: &mut dyn TickDriver,
    end: u32,
    origin: &Origin,
    inputs: &Inputs<'_>,
) -> Result<Report, Failure> {
    let Options { files, csv, work_csv, named_csv, trace, report, .. } = options;
    let [events, dump, record, record_view] = files.wanted();
    let [csv, work_csv, named_csv] =
        [(csv, TickCsv::KIND), (work_csv, WorkCsv::KIND), (named_csv, WorkCsv::NAMED_KIND)];
    let [shared @ .., csv, work_csv, named_csv, trace, page] = Output::create_all(
        [
            events,
            dump,
            record,
            record_view,
            csv,
            work_csv,
            named_csv,
            (trace, TraceFile::KIND),
            (report, html::KIND),
        ],
        &[(&files.save, FileKind::SAVE)],
        inputs,
    )?;
    let mut recorders = MatchFiles::recorders(shared, origin);
    recorders.extend(csv.map(TickCsv::new).map(boxed));
    recorders.extend(work_csv.map(WorkCsv::of_modules).map(boxed));
    recorders.extend(named_csv.map(WorkCsv::of_names).map(boxed));
    let ticks = options.trace_ticks.clone().unwrap_or(0..u32::MAX);
    let trace = trace.map(|output| TraceFile::new(output, ticks, runner.workers()));
    let report = runner.play(tick_driver, end, recorders, trace, files.final_save(origin))?;
    if let Some(page) = page {
        page.replace(&|out| html::write(out, &options.title(), &report, None))?;
    }
    Ok(report.with_content(origin))
}
