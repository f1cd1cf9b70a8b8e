//! Shows a Phalanx simulation in the [Tracy](https://github.com/wolfpld/tracy) profiler.
//!
//! Every phase, update function, job and module class becomes a zone, a game's own included, and
//! every tick a frame. The calls below need no `cfg`: unless the feature `localhost` or `remote` is
//! on, Tracy is not built and they do nothing.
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

#[cfg_attr(not(any(feature = "localhost", feature = "remote")), path = "absent.rs")]
mod client;

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use phalanx_core::Tracer;

/// Whether Tracy is built in.
pub const ENABLED: bool = cfg!(any(feature = "localhost", feature = "remote"));

/// A tracer for [`Settings::tracer`](phalanx_core::Settings::tracer), if Tracy is built in.
///
/// It records only while a profiler is connected.
pub fn tracer() -> Option<Arc<dyn Tracer>> {
    client::tracer()
}

/// Names the calling thread after its number in a pool.
pub fn name_worker(number: usize) {
    client::name_thread(&format!("worker {number}"));
}

/// Waits for a profiler, so that it sees a short run from the start. Tells whether one came.
pub fn wait_for_profiler(limit: Duration) -> bool {
    const POLL: Duration = Duration::from_millis(20);
    let mut left = if ENABLED { limit } else { Duration::ZERO };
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
