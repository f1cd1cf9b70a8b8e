//! `--record-view`: a file of snapshots.

use std::sync::Arc;
use std::time::Duration;

use phalanx_core::save::FileKind;
use phalanx_core::{Observer, Simulation, Team, Visibility};
use phalanx_ecs::Host;
use phalanx_snapshot::recording::{Writer, is_recording};
use phalanx_snapshot::{Snapshot, column};

use super::Recorder;
use crate::failure::Failure;
use crate::origin::Origin;
use crate::output::Output;

/// Stores a snapshot of the start and of each tick, with everything in it, and the fog of each player.
pub(crate) struct ViewRecorder {
    output: Output,
    writer: Writer,
    observer: Option<Observer>,
    snapshot: Snapshot,
    /// The revision of the fog that the writer has.
    fog: Option<u32>,
}

impl ViewRecorder {
    pub(crate) const KIND: FileKind = FileKind::new("a view recording", is_recording);

    /// The origin is where `view` will find the art.
    pub(crate) fn new(output: Output, origin: &Origin) -> Self {
        let writer = Writer::new(origin.folders_from(output.path()));
        Self { output, writer, observer: None, snapshot: Snapshot::default(), fog: None }
    }
}

impl Recorder for ViewRecorder {
    fn prepare(&mut self, simulation: &mut Simulation) {
        (self.observer, self.fog) = (Some(Observer::new(simulation)), None);
    }

    #[cfg(feature = "view")]
    fn look_as(&mut self, seat: Option<Team>) {
        self.writer.set_viewer(seat.map(shown));
    }

    fn start(&mut self, simulation: &Simulation) -> Result<(), Failure> {
        self.tick(simulation, Duration::ZERO)
    }

    fn tick(&mut self, simulation: &Simulation, _: Duration) -> Result<(), Failure> {
        let Self { output, writer, observer, snapshot, fog } = self;
        observer.iter_mut().for_each(|observer| observer.capture(simulation, snapshot));
        let revision = simulation.modules().find::<dyn Visibility>().map(Visibility::revision);
        if std::mem::replace(fog, revision) != revision {
            for (team, _) in simulation.teams().players() {
                writer.set_fog(shown(team), simulation.shroud(team).map(Arc::new));
            }
        }
        output.write(|file| writer.write(snapshot, file))
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Failure> {
        self.output.close()
    }
}

fn shown(team: Team) -> column::Team {
    column::Team(team.index() as u8)
}
