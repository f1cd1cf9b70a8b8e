//! Shows a Phalanx simulation in the [Tracy](https://github.com/wolfpld/tracy) profiler.
//!
//! Every phase, update function, job, hook, message and effect becomes a zone, a game's own included,
//! and every tick a frame. The calls below need no `cfg`. With no feature, Tracy is not built and they
//! do nothing. With `client`, they do nothing until [`start`] is called. With `localhost` or `remote`,
//! the first of them starts it.
//!
//! ```
//! use std::sync::Arc;
//!
//! use phalanx_core::Settings;
//! use phalanx_jobs::Pool;
//!
//! let pool = Pool::with_start_hook(4, phalanx_tracy::name_worker)?;
//! let settings = Settings::default().executor(Arc::new(pool)).tracer(phalanx_tracy::tracer());
//! # Ok::<(), phalanx_jobs::PoolError>(())
//! ```

#[cfg_attr(not(feature = "client"), path = "absent.rs")]
mod client;
#[cfg(feature = "client")]
mod sys;

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use phalanx_core::Tracer;

/// Whether Tracy is built in.
pub const ENABLED: bool = RELEASE.is_some();

/// The release of Tracy whose protocol the client speaks, if it is built in. A profiler must be of the
/// same. The features `release-0-11` to `release-0-14` choose an older one than the default.
pub const RELEASE: Option<&str> = client::RELEASE;

/// Who may connect a profiler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listen {
    /// Only this machine, on 127.0.0.1.
    Localhost,
    /// Any machine that can reach this one, with no authentication. The feature `localhost` rules it out.
    Everywhere,
}

/// Starts the client, which has threads and a port of its own. Only the first call counts.
///
/// [`Listen::Localhost`] sets an environment variable, so call this before any C library starts a thread.
pub fn start(listen: Listen) {
    client::start(listen == Listen::Everywhere);
}

fn start_by_feature() {
    if cfg!(any(feature = "localhost", feature = "remote")) {
        start(if cfg!(feature = "localhost") { Listen::Localhost } else { Listen::Everywhere });
    }
}

/// Whether the client has been started.
pub fn is_running() -> bool {
    client::is_running()
}

/// A tracer for [`Settings::tracer`](phalanx_core::Settings::tracer), if the client runs.
///
/// It records only while a profiler is connected.
pub fn tracer() -> Option<Arc<dyn Tracer>> {
    start_by_feature();
    client::tracer()
}

/// Names the calling thread after its number in a pool.
pub fn name_worker(number: usize) {
    start_by_feature();
    client::name_thread(&format!("worker {number}"));
}

/// Waits for a profiler, so that it sees a short run from the start. Tells whether one came.
pub fn wait_for_profiler(limit: Duration) -> bool {
    const POLL: Duration = Duration::from_millis(20);
    start_by_feature();
    let mut left = if is_running() { limit } else { Duration::ZERO };
    while !client::is_connected() && !left.is_zero() {
        thread::sleep(POLL);
        left = left.saturating_sub(POLL);
    }
    client::is_connected()
}

/// Gives a connected profiler time to fetch the last ticks and their names. Call it before exiting.
pub fn flush() {
    if client::is_connected() {
        thread::sleep(Duration::from_secs(1));
    }
}
