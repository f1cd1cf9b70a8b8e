//! The options that start Tracy's client. Without them it has no thread and no port.

use std::sync::Arc;
use std::time::Duration;

use phalanx_core::Tracer;
use phalanx_tracy::{ENABLED, Listen};

use crate::console;
use crate::failure::Failure;

#[derive(clap::Args)]
#[command(next_help_heading = "Profiling")]
pub(crate) struct Tracy {
    /// Let the Tracy profiler connect, from this machine
    #[arg(long, hide = !ENABLED)]
    tracy: bool,
    /// Let it connect from any machine that can reach this one, with no authentication
    #[arg(long, hide = !ENABLED)]
    tracy_remote: bool,
    /// Like `--tracy`, and wait up to a minute for the profiler before the first tick
    #[arg(long, hide = !ENABLED)]
    wait_for_tracy: bool,
}

impl Tracy {
    /// It must come before any other thread is started.
    pub(crate) fn start(&self) -> Result<(), Failure> {
        if !(self.tracy || self.tracy_remote || self.wait_for_tracy) {
            return Ok(());
        }
        let release = phalanx_tracy::RELEASE.ok_or(Failure::NoTracy)?;
        let (listen, place) = match self.tracy_remote || cfg!(feature = "tracy-remote") {
            true => (Listen::Everywhere, "every interface"),
            false => (Listen::Localhost, "127.0.0.1"),
        };
        phalanx_tracy::start(listen);
        console::note(&format!("listening on {place} for the profiler of Tracy {release}"));
        Ok(())
    }

    pub(crate) fn wait(&self) -> Result<(), Failure> {
        let has_come =
            !self.wait_for_tracy || phalanx_tracy::wait_for_profiler(Duration::from_secs(60));
        has_come.then_some(()).ok_or(Failure::NoProfiler)
    }
}

/// A game's features may have that crate start on first use, which only an option may do here.
pub(crate) fn tracer() -> Option<Arc<dyn Tracer>> {
    phalanx_tracy::is_running().then(phalanx_tracy::tracer).flatten()
}

pub(super) fn name_worker(number: usize) {
    if phalanx_tracy::is_running() {
        phalanx_tracy::name_worker(number);
    }
}
