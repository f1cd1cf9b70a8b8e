//! The options of `run`.

use std::ops::Range;
use std::path::PathBuf;

use clap::value_parser;

use crate::load::Folders;
use crate::measure::Threading;
use crate::measure::tracy::Tracy;
use crate::recorders::MatchFiles;
use crate::start::{Size, UNITS};

/// What makes no sense for several runs.
const FOR_ONE_RUN: [&str; 14] = [
    "units",
    "bots",
    "scale",
    "load",
    "verify",
    "events",
    "dump",
    "work_csv",
    "named_csv",
    "trace",
    "trace_ticks",
    "save",
    "record",
    "record_view",
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A scenario file [default: the built-in battle]
    pub(super) scenario: Option<PathBuf>,
    #[command(flatten)]
    pub(super) size: Size,
    #[command(flatten)]
    pub(super) folders: Folders,
    /// Seeds every random number, instead of the scenario's seed
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// The tick to stop before, instead of the scenario's
    #[arg(long, value_name = "N")]
    pub(super) ticks: Option<u32>,
    /// Go on from a save, with its seed. A scenario then gives only the content and the last tick
    #[arg(long, value_name = "FILE")]
    pub(super) load: Option<PathBuf>,
    /// Check each tick against a twin that runs from a save, on other threads and in chaos mode
    #[arg(long)]
    pub(super) verify: bool,
    /// Have `--record` and lockstep hash a world of 4,096 objects or more in each tick, not in every 16th
    #[arg(long)]
    pub(super) hash_every_tick: bool,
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
    /// Write a row for each tick and each effect, type of message, script, zone and counter in it
    #[arg(long, value_name = "FILE", help_heading = "Profiling")]
    pub(super) named_csv: Option<PathBuf>,
    /// Write one page of HTML, with charts and all tables
    #[arg(long, value_name = "FILE.html", help_heading = "Profiling")]
    pub(super) report: Option<PathBuf>,
    /// Write a trace that Perfetto opens
    #[arg(long, value_name = "FILE", help_heading = "Profiling")]
    #[arg(conflicts_with_all = ["tracy", "tracy_remote", "wait_for_tracy"])]
    pub(super) trace: Option<PathBuf>,
    /// Trace only from tick A to just before tick B. Either may be left out
    #[arg(long, value_name = "A..B", value_parser = tick_range, requires = "trace")]
    #[arg(help_heading = "Profiling")]
    pub(super) trace_ticks: Option<Range<u32>>,
    /// Run the built-in battle at each of these sizes, or a scenario at each of these scales
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', help_heading = "Profiling")]
    #[arg(value_parser = value_parser!(u32).range(UNITS), group = "several", conflicts_with_all = FOR_ONE_RUN)]
    #[cfg_attr(feature = "lockstep", arg(conflicts_with = "listen"))]
    pub(super) sweep: Vec<u32>,
    /// Search for the largest size or scale whose p99 tick takes at most this long
    #[arg(long, value_name = "X", value_parser = budget, help_heading = "Profiling")]
    #[arg(group = "several", conflicts_with_all = FOR_ONE_RUN, conflicts_with = "budget_ms")]
    #[cfg_attr(feature = "lockstep", arg(conflicts_with = "listen"))]
    pub(super) fit_ms: Option<f64>,
    /// Draw the sweep or the search as SVG
    #[arg(long, value_name = "FILE", requires = "several", help_heading = "Profiling")]
    #[arg(conflicts_with_all = FOR_ONE_RUN)]
    pub(super) plot: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) tracy: Tracy,
}

impl Options {
    pub(crate) fn is_sweep(&self) -> bool {
        !self.sweep.is_empty() || self.fit_ms.is_some()
    }

    /// What is run, for a heading.
    pub(super) fn title(&self) -> String {
        let file = self.scenario.as_ref().or(self.load.as_ref()).and_then(|path| path.file_name());
        file.map_or("The built-in battle".to_owned(), |name| name.to_string_lossy().into_owned())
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
