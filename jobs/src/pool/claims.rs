//! Divides the indices of one loop among the threads that turn up for it.
//!
//! The first few indices are *home indices*, one per thread. A thread takes its own, then batches
//! of the other indices, and last the home indices of threads that have not come. So index `k`
//! tends to run on thread `k`, but never waits for it.

use std::ops::Range;

use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::atomic::{AtomicU64, AtomicUsize};

const MAX_HOMES: usize = u64::BITS as usize;
/// A batch is this fraction of a thread's fair part of what remains: large at first, for little
/// contention, and single indices at the end, so that an uneven loop still ends evenly.
const BATCH_DIVISOR: usize = 8;

/// The indices not yet claimed. The atomics only pick winners, and publish nothing.
#[derive(Default)]
pub(super) struct Claims {
    /// Bit `k` is set while home index `k` is unclaimed.
    unclaimed: AtomicU64,
    /// The start of the next batch.
    next: AtomicUsize,
}

impl Claims {
    /// Offers `1..count`. Index 0 is the caller's, so `count` is at least 1.
    pub(super) fn reset(&self, count: usize, threads: usize) {
        let homes = count.min(threads).min(MAX_HOMES);
        self.unclaimed.store((u64::MAX >> (MAX_HOMES - homes)) & !1, Relaxed);
        self.next.store(homes, Relaxed);
    }

    /// Claims and visits indices on behalf of `thread`, until there are none left.
    pub(super) fn drain(&self, thread: usize, count: usize, threads: usize, visit: impl Fn(usize)) {
        if thread == 0 || self.take_home(thread) {
            visit(thread);
        }
        while let Some(batch) = self.take_batch(count, threads) {
            batch.for_each(&visit);
        }
        while let Some(home) = self.first_unclaimed() {
            if self.take_home(home) {
                visit(home);
            }
        }
    }

    fn take_home(&self, home: usize) -> bool {
        home < MAX_HOMES && self.unclaimed.fetch_and(!(1 << home), Relaxed) & (1 << home) != 0
    }

    fn first_unclaimed(&self) -> Option<usize> {
        let unclaimed = self.unclaimed.load(Relaxed);
        (unclaimed != 0).then(|| unclaimed.trailing_zeros() as usize)
    }

    fn take_batch(&self, count: usize, threads: usize) -> Option<Range<usize>> {
        let end = |start: usize| start + (count - start).div_ceil(threads * BATCH_DIVISOR);
        let claim = |start| (start < count).then(|| end(start));
        let start = self.next.fetch_update(Relaxed, Relaxed, claim).ok()?;
        Some(start..end(start))
    }
}
