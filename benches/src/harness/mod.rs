//! What every benchmark uses: the options, races between rivals, and the table of results.

pub mod heap;
mod race;
mod row;
pub mod table;

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use phalanx::jobs::{Executor, Pool};

pub use self::race::{Rival, Run, Samples, timed};
pub use self::row::{Row, grouped};

/// How many threads every threaded rival gets. The targets are set for this number.
pub const THREADS: usize = 2;

/// Measures Phalanx beside its rivals, and checks that they compute the same results.
#[derive(clap::Parser)]
pub struct Options {
    /// The benchmarks to run, each by name or by the group before the slash [default: all]
    #[arg(value_name = "NAME")]
    pub names: Vec<String>,
    /// Print the names of the benchmarks
    #[arg(long)]
    pub list: bool,
    /// Only check the results, on tiny sizes
    #[arg(long, conflicts_with_all = ["runs", "markdown"])]
    pub quick: bool,
    /// How often each rival runs. Its best run counts
    #[arg(long, value_name = "N", default_value = "5")]
    pub runs: NonZero<usize>,
    /// A folder of Zero Hour's INI files, to fight the real battle with and to time loading on
    #[arg(long, value_name = "DIR")]
    pub generals: Option<PathBuf>,
    /// A map of the Moving AI benchmarks, with its .map.scen beside it, to time paths on. May repeat
    #[cfg(feature = "path-peers")]
    #[arg(long = "grid", value_name = "FILE")]
    pub grids: Vec<PathBuf>,
    /// Also time the paths of fast_paths, which takes minutes to prepare each grid
    #[cfg(feature = "path-peers")]
    #[arg(long)]
    pub contract: bool,
    /// Also write the table to a file, as Markdown
    #[arg(long, value_name = "FILE")]
    pub markdown: Option<PathBuf>,
}

/// One invocation: its options, its threads and the rows so far.
pub struct Bench {
    options: Options,
    pool: Arc<dyn Executor>,
    rows: Vec<Row>,
}

impl Bench {
    pub fn new(options: Options) -> Result<Self> {
        Ok(Self { options, pool: Arc::new(Pool::new(THREADS)?), rows: Vec::new() })
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Our pool, with [`THREADS`] threads.
    pub fn pool(&self) -> Arc<dyn Executor> {
        Arc::clone(&self.pool)
    }

    /// The size of a workload: `full`, or `tiny` under `--quick`.
    pub fn size<T>(&self, full: T, tiny: T) -> T {
        if self.options.quick { tiny } else { full }
    }

    /// Runs the rivals in turn, round after round, and fails unless their results agree.
    pub fn race<const N: usize>(&self, rivals: [Rival<'_>; N]) -> Result<[Samples; N]> {
        self.race_often(1, rivals)
    }

    /// A [race](Self::race) for short workloads: a round is the best of `heats` interleaved runs.
    pub fn race_often<const N: usize>(
        &self,
        heats: usize,
        rivals: [Rival<'_>; N],
    ) -> Result<[Samples; N]> {
        race::race(rivals, self.size(self.options.runs.get(), 1), self.size(heats, 1))
    }

    /// Adds a row to the table.
    pub fn report(&mut self, row: Row) {
        self.rows.push(row);
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }
}
