//! The loop that ticks.

use std::sync::Arc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use phalanx_core::{Content, Simulation};

use super::Options;
use super::report::Report;
use super::tick_driver::TickDriver;
use super::tracing::TraceFile;
use crate::failure::Failure;
use crate::measure::{Threading, Workers, timed};
use crate::recorders::{FinalSave, Recorder};
use crate::{console, interrupt};

/// Plays scenarios of one content, on one set of threads.
pub(super) struct Runner {
    content: Arc<Content>,
    workers: Workers,
    seed: Option<u64>,
    budget_ms: Option<f64>,
}

impl Runner {
    pub(super) fn new(threading: &Threading, content: Arc<Content>) -> Result<Self, Failure> {
        Ok(Self { content, workers: threading.start()?, seed: None, budget_ms: None })
    }

    pub(super) fn of(options: &Options, content: Arc<Content>) -> Result<Self, Failure> {
        if options.wait_for_tracy {
            wait_for_tracy()?;
        }
        let Options { seed, budget_ms, .. } = *options;
        Ok(Self { seed, budget_ms, ..Self::new(&options.threading, content)? })
    }

    pub(super) fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Runs up to just before the tick `end`, unless the match ends first or Ctrl-C is pressed.
    pub(super) fn play(
        &self,
        tick_driver: &mut dyn TickDriver,
        end: u32,
        mut recorders: Vec<Box<dyn Recorder>>,
        mut trace: Option<TraceFile>,
        save: Option<FinalSave>,
    ) -> Result<Report, Failure> {
        let tracer = trace.as_ref().map(TraceFile::tracer).or_else(phalanx_tracy::tracer);
        let mut settings =
            self.workers.settings(tick_driver.settings()).profile(true).tracer(tracer);
        if let Some(seed) = self.seed {
            settings = settings.seed(seed);
        }
        let mut simulation = Simulation::new(Arc::clone(&self.content), settings)?;
        recorders.iter_mut().for_each(|recorder| recorder.prepare(&mut simulation));
        tick_driver.start(&mut simulation)?;
        trace.iter_mut().try_for_each(TraceFile::start)?;
        recorders.iter_mut().try_for_each(|recorder| recorder.start(&simulation))?;

        // Staging used the threads too.
        self.workers.take_usage();
        let times = tick_until(end, tick_driver, &mut simulation, &mut recorders, trace.as_mut());
        let report = times.and_then(|times| {
            let mut report = Report::new(&simulation, &times, &self.workers, self.budget_ms);
            tick_driver.finish(&mut simulation, &mut report)?;
            save.iter().try_for_each(|save| save.write(&simulation)).map(|()| report)
        });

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
    tick_driver: &mut dyn TickDriver,
    simulation: &mut Simulation,
    recorders: &mut [Box<dyn Recorder>],
    mut trace: Option<&mut TraceFile>,
) -> Result<Vec<Duration>, Failure> {
    let progress = progress_bar(end).with_position(simulation.tick().0.into());
    let mut times = Vec::new();
    while simulation.tick().0 < end
        && !interrupt::is_requested()
        && tick_driver.prepare(simulation)?
    {
        recorders.iter_mut().try_for_each(|recorder| recorder.before_tick(simulation))?;
        let tick = simulation.tick();
        let mut step = || timed(|| tick_driver.step(simulation));
        let (stepped, time) = match &mut trace {
            Some(trace) => trace.cover(tick, step)?,
            None => step(),
        };
        let noted = recorders.iter_mut().try_for_each(|recorder| recorder.tick(simulation, time));
        stepped.and(noted)?;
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
