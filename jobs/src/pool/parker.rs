//! The wake and sleep protocol.
//!
//! ```text
//! sleeper                     waker
//! say "asleep"                post the work
//! fence                       fence
//! look for work; else block   if "asleep", unblock
//! ```
//!
//! One fence comes first, so either the sleeper sees the work or the waker sees the sleeper. While
//! nobody sleeps, waking takes no lock and no system call.

use super::backoff::Backoff;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use crate::sync::atomic::{AtomicBool, fence};
use crate::sync::{Condvar, Mutex, lock, wait};

/// Where one thread at a time waits for a condition.
#[derive(Default)]
pub(super) struct Parker {
    asleep: AtomicBool,
    mutex: Mutex<()>,
    woken: Condvar,
}

impl Parker {
    /// Returns when `is_ready` holds or an [`Unparker`] wakes this parker, whichever comes first.
    pub(super) fn wait(&self, backoff: Backoff, is_ready: impl Fn() -> bool) {
        if backoff.poll(&is_ready) {
            return;
        }
        self.asleep.swap(true, Relaxed);
        fence(SeqCst);
        if is_ready() {
            self.asleep.swap(false, Acquire);
            return;
        }
        let mut guard = lock(&self.mutex);
        while self.asleep.load(Acquire) {
            guard = wait(&self.woken, guard);
        }
    }

    pub(super) fn is_asleep(&self) -> bool {
        self.asleep.load(Relaxed)
    }
}

/// Proof of the waker's fence. Make one after posting the work, and use it on any parkers.
pub(super) struct Unparker(());

impl Unparker {
    pub(super) fn new() -> Self {
        fence(SeqCst);
        Self(())
    }

    /// Wakes the sleeper in `parker`, and tells whether there was one.
    pub(super) fn wake(&self, parker: &Parker) -> bool {
        let was_asleep = parker.is_asleep() && parker.asleep.swap(false, Release);
        if was_asleep {
            // The sleeper holds the lock from its last look at the flag until it can be notified.
            drop(lock(&parker.mutex));
            parker.woken.notify_one();
        }
        was_asleep
    }
}
