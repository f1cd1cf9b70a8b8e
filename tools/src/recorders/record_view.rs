//! `--record-view`: a file of snapshots.

use std::time::Duration;

use phalanx_core::save::FileKind;
use phalanx_core::{Observer, Simulation};
use phalanx_snapshot::Snapshot;
use phalanx_snapshot::recording::{Writer, is_recording};

use super::Recorder;
use crate::failure::Failure;
use crate::origin::Origin;
use crate::output::Output;

/// Stores a snapshot of the start and of each tick.
pub(crate) struct ViewRecorder {
    output: Output,
    writer: Writer,
    observer: Option<Observer>,
    snapshot: Snapshot,
}

impl ViewRecorder {
    pub(crate) const KIND: FileKind = FileKind::new("a view recording", is_recording);

    /// The origin is where `view` will find the art.
    pub(crate) fn new(output: Output, origin: &Origin) -> Self {
        let writer = Writer::new(origin.folders_from(output.path()));
        Self { output, writer, observer: None, snapshot: Snapshot::default() }
    }
}

impl Recorder for ViewRecorder {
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
