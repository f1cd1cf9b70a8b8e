//! The loop that ticks.

use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use phalanx_core::{Content, Simulation};
use phalanx_rts::scenario::{Staging, outcome};

use super::Options;
use super::report::Report;
use super::tracing::TraceFile;
use crate::console;
use crate::failure::Failure;
use crate::measure::{Crew, timed};

/// Writes a file about a run. Its time is not counted as the tick's.
pub(super) trait Recorder {
    /// The simulation is still empty.
    fn prepare(&mut self, _: &mut Simulation) {}

    /// The scenario is staged, and no tick has run.
    fn start(&mut self, _: &Simulation) -> Result<(), Failure> {
        Ok(())
    }

    /// A tick has run, and took this long.
    fn tick(&mut self, _: &Simulation, _: Duration) -> Result<(), Failure> {
        Ok(())
    }

    /// The run is over, or has failed.
    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<(), Failure>;
}

/// Plays scenarios of one content, on one set of threads.
pub(super) struct Runner<'a> {
    options: &'a Options,
    content: Arc<Content>,
    crew: Crew,
}

impl<'a> Runner<'a> {
    pub(super) fn new(options: &'a Options, content: Arc<Content>) -> Result<Self, Failure> {
        if options.wait_for_tracy {
            wait_for_tracy()?;
        }
        Ok(Self { options, content, crew: options.threading.start()? })
    }

    pub(super) fn crew(&self) -> &Crew {
        &self.crew
    }

    /// Runs a scenario for its `ticks`, unless the options say otherwise or the match ends first.
    pub(super) fn play(
        &self,
        staging: &Staging<'_>,
        ticks: u32,
        mut recorders: Vec<Box<dyn Recorder>>,
        mut trace: Option<TraceFile>,
    ) -> Result<Report, Failure> {
        let tracer = trace.as_ref().map(TraceFile::tracer).or_else(phalanx_tracy::tracer);
        let mut settings = self.crew.settings(staging.settings()).profile(true).tracer(tracer);
        if let Some(seed) = self.options.seed {
            settings = settings.seed(seed);
        }
        let mut simulation = Simulation::new(Arc::clone(&self.content), settings)?;
        recorders.iter_mut().for_each(|recorder| recorder.prepare(&mut simulation));
        staging.apply(&mut simulation)?;
        recorders.iter_mut().try_for_each(|recorder| recorder.start(&simulation))?;

        // Staging used the threads too.
        self.crew.take_usage();
        let end = self.options.ticks.unwrap_or(ticks);
        let times = tick_until(end, &mut simulation, &mut recorders, trace.as_mut());
        let report =
            times.map(|times| Report::new(&simulation, &times, &self.crew, self.options.budget_ms));

        // The files of a run that failed are the way to find out why, so they are finished too.
        let mut finished = trace.map_or(Ok(()), TraceFile::finish);
        for recorder in recorders {
            finished = finished.and(recorder.finish(&simulation));
        }
        report.and_then(|report| finished.map(|()| report))
    }
}

/// Returns how long each tick took.
fn tick_until(
    end: u32,
    simulation: &mut Simulation,
    recorders: &mut [Box<dyn Recorder>],
    mut trace: Option<&mut TraceFile>,
) -> Result<Vec<Duration>, Failure> {
    let progress = progress_bar(end);
    let mut times = Vec::new();
    while simulation.tick().0 < end && outcome(simulation).is_none() {
        let tick = simulation.tick();
        let mut step = || timed(|| simulation.step());
        let (stepped, time) = match &mut trace {
            Some(trace) => trace.cover(tick, step)?,
            None => step(),
        };
        recorders.iter_mut().try_for_each(|recorder| recorder.tick(simulation, time))?;
        stepped?;
        times.push(time);
        progress.inc(1);
    }
    Ok(times)
}

/// It is drawn only if standard error is a terminal, and wiped when it is dropped.
fn progress_bar(ticks: u32) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{bar:40} tick {human_pos} of {human_len}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(ticks.into()).with_style(style).with_finish(ProgressFinish::AndClear)
}

fn wait_for_tracy() -> Result<(), Failure> {
    console::note(match phalanx_tracy::ENABLED {
        true => "waiting for the Tracy profiler",
        false => "this program was built without the `tracy` feature",
    });
    let connected = phalanx_tracy::wait_for_profiler(Duration::from_secs(60));
    connected.then_some(()).ok_or(Failure::NoProfiler)
}
