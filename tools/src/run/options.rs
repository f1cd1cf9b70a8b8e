//! The options of `run`.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use clap::value_parser;
use phalanx_content::limits;

use crate::load::Folders;
use crate::measure::Threading;
use crate::recorders::MatchFiles;

const UNITS: RangeInclusive<i64> = 1..=limits::OBJECTS as i64;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A scenario file [default: the built-in battle]
    #[arg(conflicts_with_all = ["units", "sweep"])]
    pub(super) scenario: Option<PathBuf>,
    /// The size of the built-in battle
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = value_parser!(u32).range(UNITS))]
    pub(super) units: u32,
    /// Fight the built-in battle on the generated map of this seed
    #[arg(long, value_name = "N", conflicts_with_all = ["scenario", "load", "sweep"])]
    pub(super) map_seed: Option<u64>,
    #[command(flatten)]
    pub(super) folders: Folders,
    /// Seeds every random number, instead of the scenario's seed
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// The tick to stop before, instead of the scenario's
    #[arg(long, value_name = "N")]
    pub(super) ticks: Option<u32>,
    /// Go on from a save, with its seed. A scenario then gives only the content and the last tick
    #[arg(long, value_name = "FILE", conflicts_with = "sweep")]
    pub(super) load: Option<PathBuf>,
    /// Check each tick against a twin that runs from a save, on other threads and in chaos mode
    #[arg(long, conflicts_with = "sweep")]
    pub(super) verify: bool,
    /// Let `--verify` pass although objects have modules of classes that are not registered
    #[arg(long, requires = "verify")]
    pub(super) allow_inert: bool,
    #[command(flatten)]
    pub(super) files: MatchFiles,
    #[command(flatten)]
    pub(super) threading: Threading,
    /// Play this player, in lockstep with the peers
    #[cfg(feature = "lockstep")]
    #[arg(long, value_name = "NAME", requires = "listen", help_heading = "Lockstep")]
    pub(super) player: Option<String>,
    #[cfg(feature = "lockstep")]
    #[command(flatten)]
    pub(super) peers: crate::peers::Peers,

    /// Fail if the p99 tick takes longer than this
    #[arg(long, value_name = "X", value_parser = budget, help_heading = "Profiling")]
    pub(super) budget_ms: Option<f64>,
    /// Write a row for each tick, or with `--sweep` for each size
    #[arg(long, value_name = "FILE", help_heading = "Profiling")]
    pub(super) csv: Option<PathBuf>,
    /// Write a row for each tick and each module of a template that worked in it
    #[arg(long, value_name = "FILE", help_heading = "Profiling")]
    pub(super) work_csv: Option<PathBuf>,
    /// Write a trace that Perfetto opens
    #[arg(long, value_name = "FILE", help_heading = "Profiling")]
    pub(super) trace: Option<PathBuf>,
    /// Trace only from tick A to just before tick B. Either may be left out
    #[arg(long, value_name = "A..B", value_parser = tick_range, requires = "trace")]
    #[arg(help_heading = "Profiling")]
    pub(super) trace_ticks: Option<Range<u32>>,
    /// Run the built-in battle at each of these sizes, and show how it scales
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', help_heading = "Profiling")]
    #[arg(value_parser = value_parser!(u32).range(UNITS))]
    #[arg(conflicts_with_all = ["units", "events", "dump", "work_csv", "trace", "trace_ticks"])]
    #[arg(conflicts_with_all = ["save", "record", "record_view"])]
    #[cfg_attr(feature = "lockstep", arg(conflicts_with = "player"))]
    pub(super) sweep: Vec<u32>,
    /// Draw the sweep as SVG
    #[arg(long, value_name = "FILE", requires = "sweep", help_heading = "Profiling")]
    #[arg(conflicts_with_all = ["scenario", "units", "events", "dump", "work_csv", "trace"])]
    pub(super) plot: Option<PathBuf>,
    /// Wait up to a minute for the Tracy profiler before the first tick
    #[arg(long, hide = !phalanx_tracy::ENABLED, conflicts_with = "trace")]
    #[arg(help_heading = "Profiling")]
    pub(super) wait_for_tracy: bool,
}

impl Options {
    pub(crate) fn is_sweep(&self) -> bool {
        !self.sweep.is_empty()
    }
}

fn budget(text: &str) -> Result<f64, &'static str> {
    let budget = text.parse().ok().filter(|&ms: &f64| ms.is_finite() && ms >= 0.0);
    budget.ok_or("expected a number of milliseconds, such as 33.3")
}

fn tick_range(text: &str) -> Result<Range<u32>, &'static str> {
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = text.split_once("..").and_then(|(a, b)| Some(bound(a, 0)?..bound(b, u32::MAX)?));
    range.filter(|range| !range.is_empty()).ok_or("expected a range such as 120..125")
}
