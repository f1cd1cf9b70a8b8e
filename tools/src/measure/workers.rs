//! The threads that a command simulates on.

use std::cell::Cell;
use std::num::NonZero;
use std::sync::Arc;

use clap::builder::RangedU64ValueParser;
use phalanx_core::Settings;
use phalanx_jobs::{Executor, Pool, Rayon, Serial};
use serde::Serialize;

use super::Usage;
use super::metered::Metered;
use crate::console;
use crate::failure::Failure;

thread_local! {
    static NUMBER: Cell<usize> = const { Cell::new(0) };
}

/// The number of the calling thread: 0 for the one that ticks, and from 1 up for workers.
pub(super) fn thread_number() -> usize {
    NUMBER.get()
}

pub(super) fn thread_name(number: usize) -> String {
    if number == 0 { "main".to_owned() } else { format!("worker {number}") }
}

fn register_worker(number: usize) {
    NUMBER.set(number);
    super::tracy::name_worker(number);
}

/// The options that change how a result is reached, and never the result.
#[derive(clap::Args)]
#[command(next_help_heading = "Threads")]
pub(crate) struct Threading {
    /// How many threads simulate [default: one for each core]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(1..=Pool::MAX_THREADS as u64))]
    threads: Option<usize>,
    /// What runs the parallel work. `serial` is always one thread
    #[arg(long, value_enum, default_value_t)]
    executor: Kind,
    /// Shuffle rows and jobs with this seed. The result must not change
    #[arg(long, value_name = "N")]
    chaos: Option<u64>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    #[default]
    Pool,
    Serial,
    Rayon,
}

impl Threading {
    pub(crate) fn start(&self) -> Result<Workers, Failure> {
        let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.unwrap_or_else(cores).min(Pool::MAX_THREADS);
        let executor = match self.executor {
            Kind::Serial => Metered::new(Serial, 1),
            Kind::Pool => Metered::new(Pool::with_start_hook(threads, register_worker)?, threads),
            Kind::Rayon => {
                let builder = rayon::ThreadPoolBuilder::new().num_threads(threads);
                let pool = builder.start_handler(|index| register_worker(index + 1)).build()?;
                // Rayon's caller only waits, so it is a thread in addition to those that work.
                Metered::new(Rayon::new(Arc::new(pool)), threads + 1)
            }
        };
        Ok(Workers { executor: Arc::new(executor), kind: self.executor, chaos: self.chaos })
    }
}

/// The threads of a command, once they are started.
pub(crate) struct Workers {
    executor: Arc<Metered>,
    pub(crate) kind: Kind,
    chaos: Option<u64>,
}

impl Workers {
    /// Puts a simulation on these threads.
    pub(crate) fn settings(&self, settings: Settings) -> Settings {
        settings
            .executor(self.executor.clone())
            .chaos(self.chaos)
            .on_warning(console::warning_handler())
    }

    /// How many threads share a loop.
    pub(crate) fn threads(&self) -> usize {
        self.executor.threads()
    }

    /// How many threads have a [number](thread_number).
    pub(super) fn numbered_threads(&self) -> usize {
        self.executor.numbered_threads()
    }

    /// How the threads were used since the last call.
    pub(crate) fn take_usage(&self) -> Usage {
        self.executor.take_usage()
    }
}
