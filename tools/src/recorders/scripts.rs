//! Shows what Lua scripts print.

use std::time::Duration;

use phalanx_core::Simulation;
use phalanx_script::Printed;

use super::Recorder;
use crate::console::{self, LineLimit};
use crate::failure::Failure;

#[derive(Default)]
pub(super) struct ScriptLog(LineLimit);

impl Recorder for ScriptLog {
    fn prepare(&mut self, simulation: &mut Simulation) {
        simulation.record::<Printed>(true);
    }

    fn tick(&mut self, simulation: &Simulation, _: Duration) -> Result<(), Failure> {
        for record in simulation.events() {
            if let Some(line) = record.get::<Printed>().filter(|_| self.0.take("lines of scripts"))
            {
                let template = simulation.content().name(record.template);
                let (object, tick) = (record.object, record.tick.0);
                console::note(&format!("{} ({template} #{object}, tick {tick})", line.text));
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Failure> {
        Ok(())
    }
}
