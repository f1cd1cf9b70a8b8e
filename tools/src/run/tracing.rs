//! `--trace`: the zones of a range of ticks.

use std::ops::Range;
use std::sync::Arc;

use phalanx_core::save::FileKind;
use phalanx_core::{Tick, Tracer};

use crate::console;
use crate::failure::Failure;
use crate::measure::{Trace, Workers};
use crate::output::Output;

pub(super) struct TraceFile {
    output: Output,
    ticks: Range<u32>,
    trace: Arc<Trace>,
    is_empty: bool,
}

impl TraceFile {
    pub(super) const KIND: FileKind =
        FileKind::new("a trace", |start| start.starts_with(Trace::START.as_bytes()));

    pub(super) fn new(output: Output, ticks: Range<u32>, workers: &Workers) -> Self {
        Self { output, ticks, trace: Arc::new(Trace::new(workers)), is_empty: true }
    }

    pub(super) fn start(&mut self) -> Result<(), Failure> {
        self.output.write(|out| self.trace.write_start(out))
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
