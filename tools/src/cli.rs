//! The command line. Each command's options are beside the command.

use std::ffi::OsString;
use std::sync::LazyLock;

use clap::{Parser, Subcommand};

use crate::{balance, check, compare, diff, duel, explain, new, run};

/// Runs, checks and explains content for the Phalanx simulation engine.
#[derive(Parser)]
#[command(name = "phalanx", version, long_version = long_version())]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Print one JSON object, on failure too
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Simulate a scenario without a window, and show where the time went
    Run(Box<run::Options>),
    /// Write a small pack and a scenario to start from, or a whole game
    New(new::Options),
    /// Simulate a recording again, and verify its hashes
    Replay(run::ReplayOptions),
    /// Find the first difference between two saves or two recordings
    Diff(diff::Options),
    /// Watch or play a scenario in a window, or take a screenshot of it
    #[cfg(feature = "view")]
    View(Box<crate::view::Options>),
    /// Load content and a map, and report every problem
    Check(check::Options),
    /// Show a template after inheritance, and where each part of it came from
    Explain(explain::Options),
    /// Have one template attack another that holds its fire
    Duel(duel::Options),
    /// Have two armies of equal cost fight many times, and give their win rates
    Balance(Box<balance::Options>),
    /// Set two reports of `run --json` side by side
    Compare(compare::Options),
}

/// Whether `--json` is among arguments that could not be parsed.
pub(crate) fn asks_for_json(arguments: &[OsString]) -> bool {
    arguments.iter().take_while(|&word| word != "--").any(|word| word == "--json")
}

fn long_version() -> &'static str {
    static TEXT: LazyLock<String> = LazyLock::new(|| {
        let tracy = phalanx_tracy::RELEASE
            .map(|release| format!("\nspeaks the protocol of Tracy {release}"));
        env!("CARGO_PKG_VERSION").to_owned() + &tracy.unwrap_or_default()
    });
    &TEXT
}
