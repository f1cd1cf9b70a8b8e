//! The benchmarks. To add one, write a file here, declare it, and give it a line in [`ALL`].
//!
//! Its function builds [`Rival`](crate::harness::Rival)s, has the [`Bench`] race them, and reports
//! a [`Row`](crate::harness::Row) for each figure. `sleeping.rs` is a short example.

mod battle;
mod loading;
mod sleeping;
mod small;
mod upgrade;

use anyhow::Result;

use crate::harness::Bench;

type Benchmark = fn(&mut Bench) -> Result<()>;

/// Every benchmark with its name, in the order of the table.
pub const ALL: &[(&str, Benchmark)] = &[
    ("battle/speed", battle::speed),
    ("battle/allocations", battle::allocations),
    ("battle/million", battle::million),
    ("battle/templates", battle::templates),
    ("small/pool", small::pool),
    ("small/paused", small::paused),
    ("sleeping", sleeping::run),
    ("upgrade", upgrade::run),
    ("loading", loading::run),
];
