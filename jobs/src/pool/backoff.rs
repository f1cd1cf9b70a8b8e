//! How long a thread keeps polling before it goes to sleep.

use std::time::{Duration, Instant};
use std::{hint, thread};

/// Long enough to bridge the serial steps between the loops of a tick.
const POLL_TIME: Duration = Duration::from_micros(150);
/// How much of that may pass before a thread starts to offer its core to others.
const SPIN: Duration = Duration::from_micros(20);
/// Polls between looks at the clock, which costs more than a poll.
const BURST: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Backoff {
    spin: Duration,
}

impl Backoff {
    pub(super) fn new(threads: usize) -> Self {
        // With too few cores, a spinning thread may be in the way of the one it waits for.
        let crowded = thread::available_parallelism().is_ok_and(|cores| threads > cores.get());
        Self { spin: if crowded { Duration::ZERO } else { SPIN } }
    }

    /// Polls `ready` for a short while, and tells whether it came true.
    #[expect(
        clippy::disallowed_methods,
        reason = "the clock decides when to sleep, never a result"
    )]
    pub(super) fn poll(self, ready: impl Fn() -> bool) -> bool {
        if cfg!(loom) {
            // A model must not depend on the clock, and polling reaches no new state.
            return false;
        }
        let mut since = None;
        loop {
            for _ in 0..BURST {
                if ready() {
                    return true;
                }
                hint::spin_loop();
            }
            match since.get_or_insert_with(Instant::now).elapsed() {
                waited if waited >= POLL_TIME => return false,
                waited if waited >= self.spin => thread::yield_now(),
                _ => {}
            }
        }
    }
}
