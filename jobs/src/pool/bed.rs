//! The wake and sleep protocol.
//!
//! ```text
//! sleeper                     waker
//! say "asleep"                post the news
//! fence                       fence
//! look for news; else block   if "asleep", unblock
//! ```
//!
//! One fence comes first, so either the sleeper sees the news or the waker sees the sleeper. While
//! nobody sleeps, waking takes no lock and no system call.

use super::patience::Patience;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use crate::sync::atomic::{AtomicBool, fence};
use crate::sync::{Condvar, Mutex, lock, wait};

/// Where one thread at a time waits for news.
#[derive(Default)]
pub(super) struct Bed {
    asleep: AtomicBool,
    mutex: Mutex<()>,
    woken: Condvar,
}

impl Bed {
    /// Returns when `has_news` holds or an [`Alarm`] wakes this bed, so perhaps with no news.
    pub(super) fn wait(&self, patience: Patience, has_news: impl Fn() -> bool) {
        if patience.poll(&has_news) {
            return;
        }
        self.asleep.swap(true, Relaxed);
        fence(SeqCst);
        if has_news() {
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

/// Proof of the waker's fence. Make one after posting the news, and use it on any number of beds.
pub(super) struct Alarm(());

impl Alarm {
    pub(super) fn new() -> Self {
        fence(SeqCst);
        Self(())
    }

    /// Wakes the sleeper in `bed`, and tells whether there was one.
    pub(super) fn wake(&self, bed: &Bed) -> bool {
        let was_asleep = bed.is_asleep() && bed.asleep.swap(false, Release);
        if was_asleep {
            // The sleeper holds the lock from its last look at the flag until it can be notified.
            drop(lock(&bed.mutex));
            bed.woken.notify_one();
        }
        was_asleep
    }
}
