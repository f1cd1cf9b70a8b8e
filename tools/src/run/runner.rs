//! The loop that ticks.

use std::sync::Arc;

use phalanx_core::{Content, Simulation};

use super::Options;
use super::history::History;
use super::report::Report;
use super::tick_driver::TickDriver;
use super::tracing::TraceFile;
use crate::failure::Failure;
use crate::measure::{Threading, Workers, timed, tracy};
use crate::recorders::{FinalSave, Recorder};
use crate::{console, interrupt};

/// Plays scenarios of one content, on one set of threads.
pub(super) struct Runner {
    content: Arc<Content>,
    workers: Workers,
    seed: Option<u64>,
    budget_ms: Option<f64>,
    hash_every_tick: bool,
}

impl Runner {
    pub(super) fn new(threading: &Threading, content: Arc<Content>) -> Result<Self, Failure> {
        Ok(Self {
            content,
            workers: threading.start()?,
            seed: None,
            budget_ms: None,
            hash_every_tick: false,
        })
    }

    pub(super) fn of(options: &Options, content: Arc<Content>) -> Result<Self, Failure> {
        options.tracy.wait()?;
        let Options { seed, budget_ms, hash_every_tick, .. } = *options;
        Ok(Self { seed, budget_ms, hash_every_tick, ..Self::new(&options.threading, content)? })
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
        let tracer = trace.as_ref().map(TraceFile::tracer).or_else(tracy::tracer);
        let mut settings = self
            .workers
            .settings(tick_driver.settings())
            .profile(true)
            .tracer(tracer)
            .hash_every_tick(self.hash_every_tick);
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
        let history = tick_until(end, tick_driver, &mut simulation, &mut recorders, trace.as_mut());
        let report = history.and_then(|history| {
            let mut report = Report::new(&simulation, history, &self.workers, self.budget_ms);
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

fn tick_until(
    end: u32,
    tick_driver: &mut dyn TickDriver,
    simulation: &mut Simulation,
    recorders: &mut [Box<dyn Recorder>],
    mut trace: Option<&mut TraceFile>,
) -> Result<History, Failure> {
    let progress =
        console::progress_bar("tick", end.into()).with_position(simulation.tick().0.into());
    let mut history = History::new(simulation);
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
        history.add(simulation, time);
        progress.inc(1);
    }
    Ok(history)
}
