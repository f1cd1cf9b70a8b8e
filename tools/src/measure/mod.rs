//! Instruments that watch a simulation from outside. None can change its result.

#![allow(clippy::disallowed_methods, reason = "clocks are read only to report")]

mod metered;
mod trace;
pub(crate) mod tracy;
mod workers;

use std::time::{Duration, Instant};

pub(crate) use self::metered::Usage;
pub(crate) use self::trace::Trace;
pub(crate) use self::workers::{Kind as ExecutorKind, Threading, Workers};

/// What some work gave, and how long it took.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

pub(crate) fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// A quotient that is 0 when there is nothing to divide by, as in a run of no ticks.
pub(crate) fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// The most memory that the process has had resident, on systems that tell it as Linux does.
pub(crate) fn peak_memory() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    line.trim().strip_suffix(" kB")?.parse::<u64>().ok()?.checked_mul(1024)
}
