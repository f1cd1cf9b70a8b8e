//! What starts a simulation and runs each of its ticks.

use std::path::Path;

use phalanx_core::save::{LoadReport, Twin};
use phalanx_core::{Settings, Simulation};
use phalanx_rts::scenario::{Staging, outcome};

use super::report::Report;
use crate::failure::Failure;
use crate::loaded_save::Loaded;

pub(super) trait TickDriver {
    fn settings(&self) -> Settings {
        Settings::default()
    }

    /// Fills the empty simulation.
    fn start(&mut self, simulation: &mut Simulation) -> Result<(), Failure>;

    /// Gives the next tick's orders, unless the match is over. Its time is not the tick's.
    fn prepare(&mut self, simulation: &mut Simulation) -> Result<bool, Failure> {
        Ok(outcome(simulation).is_none())
    }

    fn step(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        Ok(simulation.step()?)
    }

    /// The last tick has run. Adds what it knows to the report.
    fn finish(&mut self, _: &mut Simulation, _: &mut Report) -> Result<(), Failure> {
        Ok(())
    }
}

impl TickDriver for Staging<'_> {
    fn settings(&self) -> Settings {
        Staging::settings(self)
    }

    fn start(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        Ok(self.apply(simulation)?)
    }
}

/// Starts from the save that `--load` names.
pub(super) struct LoadDriver<'a> {
    save: Option<Loaded<'a>>,
    /// Where the world will be saved.
    target: Option<&'a Path>,
    loaded: LoadReport,
}

impl<'a> LoadDriver<'a> {
    pub(super) fn new(save: Loaded<'a>, target: Option<&'a Path>) -> Self {
        Self { save: Some(save), target, loaded: LoadReport::default() }
    }
}

impl TickDriver for LoadDriver<'_> {
    fn start(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        if let Some(save) = self.save.take() {
            self.loaded = save.resume(simulation, self.target)?;
        }
        Ok(())
    }

    fn finish(&mut self, _: &mut Simulation, report: &mut Report) -> Result<(), Failure> {
        report.loaded = Some(std::mem::take(&mut self.loaded).into());
        Ok(())
    }
}

/// Checks each tick against a twin, for `--verify`.
pub(super) struct VerifyDriver<'a> {
    inner: Box<dyn TickDriver + 'a>,
    allows_inert: bool,
    twin: Option<Twin>,
}

impl<'a> VerifyDriver<'a> {
    pub(super) fn new(inner: Box<dyn TickDriver + 'a>, allows_inert: bool) -> Self {
        Self { inner, allows_inert, twin: None }
    }
}

impl TickDriver for VerifyDriver<'_> {
    fn settings(&self) -> Settings {
        self.inner.settings()
    }

    fn start(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        self.inner.start(simulation)?;
        let twin = Twin::new(simulation, Twin::pool_for(simulation)?)?;
        self.twin = Some(twin.allow_inert(self.allows_inert));
        Ok(())
    }

    fn prepare(&mut self, simulation: &mut Simulation) -> Result<bool, Failure> {
        self.inner.prepare(simulation)
    }

    fn step(&mut self, simulation: &mut Simulation) -> Result<(), Failure> {
        Ok(self.twin.iter_mut().try_for_each(|twin| twin.step(simulation))?)
    }

    fn finish(&mut self, simulation: &mut Simulation, report: &mut Report) -> Result<(), Failure> {
        report.verified = Some(true);
        self.inner.finish(simulation, report)
    }
}
