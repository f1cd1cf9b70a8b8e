//! Shows what Lua scripts print, and how they fail.

use std::time::Duration;

use phalanx_core::Simulation;
use phalanx_core::content::Diagnostic;
use phalanx_script::{Printed, ScriptError};

use super::runner::Recorder;
use crate::console;
use crate::failure::Failure;

/// One bad script can fail on every object that has it.
const MOST_LINES: u64 = 50;

#[derive(Default)]
pub(crate) struct ScriptLog {
    shown: u64,
}

impl ScriptLog {
    pub(crate) fn listen(simulation: &mut Simulation) {
        simulation.record::<ScriptError>(true);
        simulation.record::<Printed>(true);
    }

    /// Shows the lines of the latest tick.
    pub(crate) fn show(&mut self, simulation: &Simulation) {
        for record in simulation.events() {
            let (error, printed) = (record.get::<ScriptError>(), record.get::<Printed>());
            if error.is_none() && printed.is_none() {
                continue;
            }
            self.shown += 1;
            let template = simulation.content().name(record.template);
            let who = format!("{template} #{}, tick {}", record.object, record.tick.0);
            match (error, printed) {
                _ if self.shown > MOST_LINES + 1 => return,
                _ if self.shown > MOST_LINES => {
                    console::note("more lines of scripts are left out; `--events` lists them all")
                }
                (Some(error), _) => {
                    let warning = Diagnostic::warning(format!("{error} ({who})"));
                    console::show_all(
                        &warning.help("this module of this object has stopped").into(),
                    );
                }
                (_, printed) => printed
                    .into_iter()
                    .for_each(|line| console::note(&format!("{} ({who})", line.text))),
            }
        }
    }
}

impl Recorder for ScriptLog {
    fn prepare(&mut self, simulation: &mut Simulation) {
        Self::listen(simulation);
    }

    fn tick(&mut self, simulation: &Simulation, _: Duration) -> Result<(), Failure> {
        self.show(simulation);
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Failure> {
        Ok(())
    }
}
