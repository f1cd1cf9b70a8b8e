//! `--trace`: the zones of a range of ticks.

use std::ops::Range;
use std::sync::Arc;

use phalanx_core::{Tick, Tracer};

use crate::console;
use crate::failure::Failure;
use crate::measure::{Crew, Trace};
use crate::output::Output;

pub(super) struct TraceFile {
    output: Output,
    ticks: Range<u32>,
    trace: Arc<Trace>,
    is_empty: bool,
}

impl TraceFile {
    pub(super) fn new(mut output: Output, ticks: Range<u32>, crew: &Crew) -> Result<Self, Failure> {
        let trace = Arc::new(Trace::new(crew));
        output.write(|out| trace.write_start(out))?;
        Ok(Self { output, ticks, trace, is_empty: true })
    }

    pub(super) fn tracer(&self) -> Arc<dyn Tracer> {
        self.trace.clone()
    }

    /// Runs a tick, and writes its zones if it is in the range.
    pub(super) fn cover<T>(&mut self, tick: Tick, step: impl FnOnce() -> T) -> Result<T, Failure> {
        if !self.ticks.contains(&tick.0) {
            return Ok(step());
        }
        let result = self.trace.record(&format!("tick {}", tick.0), step);
        self.output.write(|out| self.trace.write_zones(out))?;
        self.is_empty = false;
        Ok(result)
    }

    pub(super) fn finish(mut self) -> Result<(), Failure> {
        if self.is_empty {
            console::note(&format!("the trace is empty: tick {} never ran", self.ticks.start));
        }
        self.output.write(|out| self.trace.write_end(out))?;
        self.output.close()
    }
}
