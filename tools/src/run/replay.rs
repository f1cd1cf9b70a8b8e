//! `replay`: simulates a recording again, and compares its hashes.

use std::path::{Path, PathBuf};

use phalanx_core::save::{FileKind, Recording, Replay, SaveError};
use phalanx_core::{Registry, Simulation, Tick};

use super::report::Report;
use super::runner::Runner;
use super::tick_driver::TickDriver;
use crate::console;
use crate::failure::Failure;
use crate::load::Folders;
use crate::loaded_save::file_failure;
use crate::measure::Threading;
use crate::origin::Origin;
use crate::output::{Inputs, Output};
use crate::recorders::{Dump, EventLog, FinalSave, boxed};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A file from `run --record`
    file: PathBuf,
    #[command(flatten)]
    folders: Folders,
    /// Seek to just before this tick, from the nearest checkpoint
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Play the orders on any content and rules, and compare no hash
    #[arg(long)]
    unverified: bool,
    /// Write every event from the first tick on, as JSON Lines
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write every object at the end, as JSON
    #[arg(long, value_name = "FILE")]
    dump: Option<PathBuf>,
    /// Save the world at the end
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    threading: Threading,
}

pub(crate) fn replay(options: &Options, registry: &Registry) -> Result<Report, Failure> {
    let Options { file: path, events, dump, save, .. } = options;
    let recording = Recording::open(path).map_err(file_failure(path))?;
    let header = (recording.notes(), recording.edition());
    let (origin, content) = Origin::of_file(path, header, &options.folders, registry)?;

    let (then, now) = (recording.edition(), content.edition());
    let (rules, definitions) = (then.changed_rules(now), then.changed_definitions(now));
    let verifies = rules.is_empty() && !options.unverified;
    if verifies && !definitions.is_empty() {
        return Err(file_failure(path)(SaveError::OtherContent(definitions)));
    }
    let held = recording.ticks();
    let end = options.ticks.map_or(held.end, Tick).min(held.end);
    if end < held.start {
        return Err(file_failure(path)(SaveError::OutOfStep(end)));
    }
    if !recording.is_whole() {
        console::note(&format!("the recording is cut short before tick {}", held.end.0));
    } else if options.ticks > Some(end.0) {
        console::note(&format!("the recording ends before tick {}", end.0));
    }

    let runner = Runner::new(&options.threading, content)?;
    let [events, dump] = Output::create_all(
        [(events, EventLog::KIND), (dump, Dump::KIND)],
        &[(save, FileKind::SAVE)],
        &Inputs::new([&**path], &origin.content, registry),
    )?;
    if events.is_some() && held.start == Tick(0) && !recording.has_starting_events() {
        console::note("this recording is from a release that did not keep the events of staging");
    }
    let seeks = options.ticks.is_some() && events.is_none();
    let start = if seeks { recording.checkpoint_before(end) } else { held.start };
    let mut tick_driver =
        ReplayDriver { path, verifies, start, recording: Some(recording), replay: None };
    let recorders = [events.map(EventLog::new).map(boxed), dump.map(Dump::new).map(boxed)];
    let save = save.as_deref().map(|path| FinalSave::new(path, &origin));
    let recorders = recorders.into_iter().flatten().collect();

    let mut report =
        runner.play(&mut tick_driver, end.0, recorders, None, save)?.with_content(&origin);
    report.verified = Some(verifies);
    if !verifies && !options.unverified {
        report.unverifiable = Some(SaveError::OtherRules(rules).to_string());
    }
    Ok(report)
}

struct ReplayDriver<'a> {
    path: &'a Path,
    verifies: bool,
    start: Tick,
    /// It moves into the replay.
    recording: Option<Recording>,
    replay: Option<Replay>,
}

impl TickDriver for ReplayDriver<'_> {
    fn start(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        let begin = if self.verifies { Replay::new } else { Replay::unverified };
        let replay = self.recording.take().map(|recording| {
            let mut replay = begin(recording, simulation)?;
            replay.seek(simulation, self.start).map(|()| replay)
        });
        self.replay = replay.transpose().map_err(file_failure(self.path))?;
        Ok(())
    }

    fn prepare(&mut self, _: &mut Simulation) -> Result<bool, Failure> {
        Ok(true)
    }

    fn step(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        let outcome = self.replay.as_mut().map(|replay| replay.step(simulation)).transpose();
        outcome.map(drop).map_err(file_failure(self.path))
    }
}
