//! `run`: simulates a scenario, and reports what happened and where the time went.

mod dump;
mod events;
mod ledger;
mod options;
mod plot;
mod report;
mod runner;
mod summary;
mod sweep;
mod threads;
mod times;
mod tracing;

use phalanx_core::Registry;
use phalanx_core::content::scenario::Scenario;
use phalanx_rts::scenario::{Staging, battle};

use self::dump::Dump;
use self::events::EventLog;
use self::ledger::{TickLedger, WorkLedger};
pub(crate) use self::options::Options;
use self::report::Report;
use self::runner::{Recorder, Runner};
pub(crate) use self::sweep::sweep;
pub(crate) use self::times::{ClassTime, PhaseTime, TickTimes};
use self::tracing::TraceFile;
use crate::console;
use crate::failure::Failure;
use crate::output::Output;

pub(crate) fn run(options: &Options, registry: &Registry) -> Result<Report, Failure> {
    let file = match &options.scenario {
        Some(path) => Scenario::open(path)?,
        None => battle(options.units).into(),
    };
    let content = options.folders.load(&file.scenario.content, registry)?;
    let staging = Staging::new(&file, &content)?;
    console::show_all(staging.warnings());
    let runner = Runner::new(options, content)?;

    let Options { events, dump, csv, work_csv, trace, .. } = options;
    let [events, dump, csv, work_csv, trace] =
        Output::create_all([events, dump, csv, work_csv, trace], options.scenario.as_deref())?;
    let ticks = options.trace_ticks.clone().unwrap_or(0..u32::MAX);
    let recorders = [
        events.map(EventLog::new).map(boxed),
        dump.map(Dump::new).map(boxed),
        csv.map(TickLedger::new).map(boxed),
        work_csv.map(WorkLedger::new).map(boxed),
    ];
    let trace = trace.map(|output| TraceFile::new(output, ticks, runner.crew())).transpose()?;
    runner.play(&staging, file.scenario.ticks, recorders.into_iter().flatten().collect(), trace)
}

fn boxed(recorder: impl Recorder + 'static) -> Box<dyn Recorder> {
    Box::new(recorder)
}
