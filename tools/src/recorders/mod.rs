//! What `run`, `replay` and `view` write about a match while it goes on.

mod dump;
mod events;
mod files;
mod record_view;
mod save_output;
#[cfg(feature = "script")]
mod scripts;

use std::time::Duration;

use phalanx_core::Simulation;

pub(crate) use self::dump::Dump;
pub(crate) use self::events::EventLog;
pub(crate) use self::files::MatchFiles;
pub(crate) use self::save_output::FinalSave;
use crate::failure::Failure;

/// Writes a file about a run. Its time is not counted as the tick's.
pub(crate) trait Recorder: Send {
    /// The simulation is still empty.
    fn prepare(&mut self, _: &mut Simulation) {}

    /// The match is watched as this player. It is told before it starts.
    #[cfg(feature = "view")]
    fn look_as(&mut self, _: Option<phalanx_core::Team>) {}

    /// The scenario is staged, and no tick has run.
    fn start(&mut self, _: &Simulation) -> Result<(), Failure> {
        Ok(())
    }

    /// A tick's orders are given, and it is about to run.
    fn before_tick(&mut self, _: &Simulation) -> Result<(), Failure> {
        Ok(())
    }

    /// A tick has run, and took this long.
    fn tick(&mut self, _: &Simulation, _: Duration) -> Result<(), Failure> {
        Ok(())
    }

    /// The run is over, or has failed.
    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<(), Failure>;
}

pub(crate) fn boxed(recorder: impl Recorder + 'static) -> Box<dyn Recorder> {
    Box::new(recorder)
}
