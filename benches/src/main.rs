//! Phalanx measured beside hand-written code, other ECS libraries and rayon.
//!
//! `docs/performance.md` describes the method. To add a row, see [`rows`].

mod calls;
mod crowd;
mod harness;
mod minimal;
mod real;
mod rows;
#[cfg(feature = "peers")]
mod storage;
#[cfg(feature = "path-peers")]
mod trips;
mod workloads;

use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;

use crate::harness::{Bench, Options, table};

fn main() -> ExitCode {
    match run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: Options) -> Result<()> {
    let names = || rows::ALL.iter().map(|&(name, _)| name);
    if options.list {
        names().for_each(|name| println!("{name}"));
        return Ok(());
    }
    if let Some(unknown) = options.names.iter().find(|&word| !names().any(|name| picks(word, name)))
    {
        bail!("no benchmark is called `{unknown}`: `--list` names them all");
    }
    if cfg!(debug_assertions) && !options.quick {
        bail!("times need `--release`; without it, only `--quick` runs");
    }

    let mut bench = Bench::new(options)?;
    for &(name, benchmark) in rows::ALL {
        let words = &bench.options().names;
        if words.is_empty() || words.iter().any(|word| picks(word, name)) {
            eprintln!("{name}");
            let earlier = bench.rows().len();
            benchmark(&mut bench).with_context(|| format!("in `{name}`"))?;
            if !bench.options().quick {
                let rows = bench.rows()[earlier..].iter();
                rows.for_each(|row| eprintln!("  {}", row.cells().join("  ")));
            }
        }
    }
    if bench.options().quick {
        println!("The rivals of all {} rows agree.", bench.rows().len());
        return Ok(());
    }
    print!("{}", table::text(bench.rows()));
    if let Some(path) = &bench.options().markdown {
        std::fs::write(path, table::markdown(bench.rows()))
            .with_context(|| format!("cannot write `{}`", path.display()))?;
    }
    Ok(())
}

/// A word picks the benchmark of that name, or the group before the slash.
fn picks(word: &str, name: &str) -> bool {
    name == word || name.split_once('/').is_some_and(|(group, _)| group == word)
}
