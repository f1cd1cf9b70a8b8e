//! Safe parallel loops on any executor.
//!
//! [`Executor`] is a safe trait, so nothing here trusts it: every `&mut` is justified by a
//! [`Partition`], which gives out each lane and each index at most once whatever the executor does.

use std::ops::Range;

use smallvec::SmallVec;

use crate::disjoint::Disjoint;
use crate::indices::Partition;
use crate::{Executor, Indices};

/// Parallel loops. They visit their items in no fixed order, return when all are done, may be
/// nested, and allocate nothing of their own for up to 64 threads.
///
/// A job's panic resumes on the caller once the other threads have finished. Some items may then
/// not have been visited.
impl dyn Executor + '_ {
    /// Calls `job` with each index in `0..count`. A single index runs inline.
    pub fn for_each(&self, count: usize, job: impl Fn(usize) + Sync) {
        match count {
            0 => {}
            1 => job(0),
            _ => self.run(count, &job),
        }
    }

    /// Calls `job(offset, chunk)` for each chunk of `size` items. The last may be shorter.
    ///
    /// # Panics
    ///
    /// If `size` is 0.
    pub fn for_each_chunk<T: Sync>(
        &self,
        items: &[T],
        size: usize,
        job: impl Fn(usize, &[T]) + Sync,
    ) {
        self.for_each_range(items.len(), size, |range| job(range.start, &items[range]));
    }

    /// Like [`for_each_chunk`](#method.for_each_chunk), with mutable chunks.
    ///
    /// # Panics
    ///
    /// If `size` is 0.
    pub fn for_each_chunk_mut<T: Send>(
        &self,
        items: &mut [T],
        size: usize,
        job: impl Fn(usize, &mut [T]) + Sync,
    ) {
        let len = items.len();
        let items = Disjoint::new(items);
        self.for_each_range(len, size, |range| {
            // SAFETY: the ranges do not overlap, and none comes twice.
            job(range.start, unsafe { items.take_range(range) });
        });
    }

    /// Shares the indices `0..count` out among `lanes`, which are scratch space for one thread each.
    ///
    /// `work` is called at most once per lane, and pulls indices from its [`Indices`]. If every
    /// call drains them, each index is handed out exactly once. A lane starts on its own contiguous
    /// part of the range and then steals from the others. On a [`Pool`](crate::Pool), lane 0 runs
    /// on the caller and lane `k` usually on worker `k`, so data tends to stay in one core's cache
    /// from call to call.
    ///
    /// No more lanes are used than there are indices or [`threads`](Executor::threads). With one
    /// lane, or at most one index, `work` runs inline on lane 0 and the executor is not touched.
    ///
    /// # Panics
    ///
    /// If there are indices but no lanes.
    pub fn share<L: Send>(
        &self,
        lanes: &mut [L],
        count: usize,
        work: impl Fn(&mut L, Indices<'_>) + Sync,
    ) {
        if lanes.is_empty() {
            assert!(count == 0, "there are no lanes to share {count} indices among");
            return;
        }
        let useful = lanes.len().min(count);
        let used = if useful > 1 { useful.min(self.threads()) } else { 1 };
        if used <= 1 {
            return work(&mut lanes[0], Indices::all(count));
        }

        let lanes = Disjoint::new(lanes);
        Partition::with(count, used, |partition| {
            self.run(used, &|lane| {
                if let Some(indices) = partition.indices(lane) {
                    // SAFETY: a lane gets its indices only once.
                    work(unsafe { lanes.take(lane) }, indices);
                }
            });
        });
    }

    /// Like [`share`](#method.share), calling `job(lane, index, &mut items[index])` for each item.
    ///
    /// # Panics
    ///
    /// If there are items but no lanes.
    pub fn share_mut<L: Send, T: Send>(
        &self,
        lanes: &mut [L],
        items: &mut [T],
        job: impl Fn(&mut L, usize, &mut T) + Sync,
    ) {
        let count = items.len();
        let items = Disjoint::new(items);
        self.share(lanes, count, |lane, indices| {
            for index in indices {
                // SAFETY: no index comes twice.
                job(lane, index, unsafe { items.take(index) });
            }
        });
    }

    /// Like [`share_mut`](#method.share_mut), for only the items whose indices are in `picks`.
    /// They are shared out in the order given. If that is ascending, the number of items costs nothing.
    ///
    /// # Panics
    ///
    /// Before any job runs, if a pick comes twice, if one is out of range, or if
    /// there are picks but no lanes.
    pub fn share_picked<L: Send, T: Send>(
        &self,
        lanes: &mut [L],
        items: &mut [T],
        picks: &[u32],
        job: impl Fn(&mut L, usize, &mut T) + Sync,
    ) {
        let len = items.len();
        if let Some(pick) = picks.iter().find(|&&pick| pick as usize >= len) {
            panic!("pick {pick} is out of range for {len} items");
        }
        if !picks.is_sorted_by(|a, b| a < b) {
            let mut seen = SmallVec::<[u64; 256]>::from_elem(0, len.div_ceil(64));
            for &pick in picks {
                let (word, bit) = (&mut seen[pick as usize / 64], 1 << (pick % 64));
                assert!(*word & bit == 0, "pick {pick} comes twice");
                *word |= bit;
            }
        }
        let items = Disjoint::new(items);
        self.share(lanes, picks.len(), |lane, indices| {
            for index in indices.map(|pick| picks[pick] as usize) {
                // SAFETY: no index comes twice, and the picks are distinct.
                job(lane, index, unsafe { items.take(index) });
            }
        });
    }

    /// Cuts `0..len` into ranges of `size`, and calls `job` with each, never twice.
    fn for_each_range(&self, len: usize, size: usize, job: impl Fn(Range<usize>) + Sync) {
        assert!(size > 0, "the chunk size must be at least 1");
        // Lanes of `()` take no memory, so there can be enough for any executor.
        self.share(&mut [(); usize::MAX], len.div_ceil(size), |(), indices| {
            for start in indices.map(|chunk| chunk * size) {
                job(start..start + size.min(len - start));
            }
        });
    }
}
