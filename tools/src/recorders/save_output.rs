//! `--save` and `--record`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use phalanx_core::Simulation;
use phalanx_core::save::{self, Notes, SaveError};

use super::Recorder;
use crate::failure::Failure;
use crate::origin::Origin;
use crate::output::Output;

pub(crate) struct FinalSave {
    pub(crate) path: PathBuf,
    pub(crate) notes: Notes,
}

impl FinalSave {
    pub(crate) fn new(path: &Path, origin: &Origin) -> Self {
        Self { path: path.to_owned(), notes: origin.notes_for(path) }
    }

    pub(crate) fn write(&self, simulation: &Simulation) -> Result<(), Failure> {
        let mut save = simulation.save()?;
        save.notes_mut().clone_from(&self.notes);
        save.store(&self.path).map_err(|cause| Failure::write(&self.path, cause))
    }
}

pub(crate) struct MatchRecorder {
    path: PathBuf,
    /// The file and its notes, until there is a world to start the recording with.
    blank: Option<(Output, Notes)>,
    recorder: Option<save::Recorder<Output>>,
}

impl MatchRecorder {
    pub(crate) fn new(output: Output, origin: &Origin) -> Self {
        let notes = origin.notes_for(output.path());
        Self { path: output.path().to_owned(), blank: Some((output, notes)), recorder: None }
    }

    fn file_failure(&self, error: SaveError) -> Failure {
        match error {
            SaveError::Simulation(error) => error.into(),
            SaveError::Io(cause) => Failure::write(&self.path, cause),
            other => Failure::write(&self.path, std::io::Error::other(other)),
        }
    }
}

impl Recorder for MatchRecorder {
    fn prepare(&mut self, simulation: &mut Simulation) {
        save::Recorder::prepare(simulation);
    }

    fn start(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        let begin = |(output, notes)| save::Recorder::new(output, simulation, notes);
        self.recorder =
            self.blank.take().map(begin).transpose().map_err(|why| self.file_failure(why))?;
        Ok(())
    }

    fn before_tick(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        let outcome = self.recorder.iter_mut().try_for_each(|it| it.before_step(simulation));
        outcome.map_err(|why| self.file_failure(why))
    }

    fn tick(&mut self, simulation: &Simulation, _: Duration) -> Result<(), Failure> {
        let outcome = self.recorder.iter_mut().try_for_each(|it| it.after_step(simulation));
        outcome.map_err(|why| self.file_failure(why))
    }

    fn finish(mut self: Box<Self>, simulation: &Simulation) -> Result<(), Failure> {
        let outcome = self.recorder.take().map(|it| it.finish(simulation)).transpose();
        outcome.map(drop).map_err(|why| self.file_failure(why))
    }
}
