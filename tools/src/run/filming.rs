//! `--record-view`.

use std::path::PathBuf;
use std::time::Duration;

use phalanx_core::{Observer, Simulation};
use phalanx_snapshot::Snapshot;
use phalanx_snapshot::recording::Writer;

use super::runner::Recorder;
use crate::failure::Failure;
use crate::output::Output;

/// Stores a snapshot of the start and of each tick.
pub(crate) struct Filming {
    output: Output,
    writer: Writer,
    observer: Option<Observer>,
    snapshot: Snapshot,
}

impl Filming {
    /// `content` is where `view` will find the art. No folders mean the built-in pack.
    pub(crate) fn new(output: Output, content: &[PathBuf]) -> Self {
        let absolute = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        let folders = content.iter().map(|path| absolute(path).to_string_lossy().into_owned());
        let writer = Writer::new(folders.collect());
        Self { output, writer, observer: None, snapshot: Snapshot::default() }
    }
}

impl Recorder for Filming {
    fn prepare(&mut self, simulation: &mut Simulation) {
        self.observer = Some(Observer::new(simulation));
    }

    fn start(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        self.tick(simulation, Duration::ZERO)
    }

    fn tick(&mut self, simulation: &Simulation, _: Duration) -> Result<(), Failure> {
        let Self { output, writer, observer, snapshot } = self;
        observer.iter_mut().for_each(|observer| observer.capture(simulation, snapshot));
        output.write(|file| writer.write(snapshot, file))
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Failure> {
        self.output.close()
    }
}
