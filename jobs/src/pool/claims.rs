//! Divides the indices of one loop among the threads that turn up for it.
//!
//! The first few indices are *seats*, one per thread. A thread takes its own seat, then batches of
//! the other indices, and last the seats of threads that have not come. So index `k` tends to run
//! on thread `k`, but never waits for it.

use std::ops::Range;

use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::atomic::{AtomicU64, AtomicUsize};

const MAX_SEATS: usize = u64::BITS as usize;
/// A batch is this fraction of a thread's fair part of what remains: large at first, for little
/// contention, and single indices at the end, so that an uneven loop still ends evenly.
const BATCH_DIVISOR: usize = 8;

/// The indices not yet claimed. The atomics only pick winners, and publish nothing.
#[derive(Default)]
pub(super) struct Claims {
    /// Bit `k` is set while seat `k` is vacant.
    vacant: AtomicU64,
    /// The start of the next batch.
    next: AtomicUsize,
}

impl Claims {
    /// Offers `1..count`. Index 0 is the caller's, so `count` is at least 1.
    pub(super) fn reset(&self, count: usize, threads: usize) {
        let seats = count.min(threads).min(MAX_SEATS);
        self.vacant.store((u64::MAX >> (MAX_SEATS - seats)) & !1, Relaxed);
        self.next.store(seats, Relaxed);
    }

    /// Claims and visits indices on behalf of `thread`, until there are none left.
    pub(super) fn drain(&self, thread: usize, count: usize, threads: usize, visit: impl Fn(usize)) {
        if thread == 0 || self.take_seat(thread) {
            visit(thread);
        }
        while let Some(batch) = self.take_batch(count, threads) {
            batch.for_each(&visit);
        }
        while let Some(seat) = self.first_vacancy() {
            if self.take_seat(seat) {
                visit(seat);
            }
        }
    }

    fn take_seat(&self, seat: usize) -> bool {
        seat < MAX_SEATS && self.vacant.fetch_and(!(1 << seat), Relaxed) & (1 << seat) != 0
    }

    fn first_vacancy(&self) -> Option<usize> {
        let vacant = self.vacant.load(Relaxed);
        (vacant != 0).then(|| vacant.trailing_zeros() as usize)
    }

    fn take_batch(&self, count: usize, threads: usize) -> Option<Range<usize>> {
        let end = |start: usize| start + (count - start).div_ceil(threads * BATCH_DIVISOR);
        let claim = |start| (start < count).then(|| end(start));
        let start = self.next.fetch_update(Relaxed, Relaxed, claim).ok()?;
        Some(start..end(start))
    }
}
