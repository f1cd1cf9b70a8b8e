//! Divides a range of indices among lanes, none of them twice.
//!
//! Each lane owns a contiguous share, and takes from its front while other lanes steal from its
//! back. Either must first reserve one of the share's indices, so the two ends never cross.

use std::iter::FusedIterator;
use std::ops::Range;

use crossbeam_utils::CachePadded;
use smallvec::SmallVec;

use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::atomic::{AtomicBool, AtomicUsize};

/// Up to this many lanes, a partition needs no heap.
const INLINE_LANES: usize = 64;

/// One lane's part of the range. Its atomics only pick winners, and publish nothing.
#[derive(Debug)]
struct Share {
    range: Range<usize>,
    /// Whether the lane has been given its indices.
    is_taken: AtomicBool,
    /// Attempts to reserve an index. The first `range.len()` succeed, and each lane fails only once.
    reserved: AtomicUsize,
    stolen: AtomicUsize,
}

impl Share {
    #[inline]
    fn reserve(&self) -> bool {
        // Looking first spares a finished share a write from every lane.
        let len = self.range.len();
        self.reserved.load(Relaxed) < len && self.reserved.fetch_add(1, Relaxed) < len
    }

    fn steal(&self) -> Option<usize> {
        self.reserve().then(|| self.range.end - 1 - self.stolen.fetch_add(1, Relaxed))
    }
}

/// The shares of one loop.
pub(crate) struct Partition {
    shares: SmallVec<[CachePadded<Share>; INLINE_LANES]>,
}

impl Partition {
    /// Splits `0..count` evenly among `lanes`, and lends the result to `work`: it is big to move.
    pub(crate) fn with(count: usize, lanes: usize, work: impl FnOnce(&Self)) {
        let start = |lane: usize| lane * (count / lanes) + lane.min(count % lanes);
        let mut partition = Self { shares: SmallVec::new() };
        partition.shares.extend((0..lanes).map(|lane| {
            CachePadded::new(Share {
                range: start(lane)..start(lane + 1),
                is_taken: AtomicBool::new(false),
                reserved: AtomicUsize::new(0),
                stolen: AtomicUsize::new(0),
            })
        }));
        work(&partition);
    }

    /// The indices of `lane`, unless it has had them already or does not exist.
    pub(crate) fn indices(&self, lane: usize) -> Option<Indices<'_>> {
        let share = self.shares.get(lane)?;
        (!share.is_taken.swap(true, Relaxed)).then(|| Indices {
            own: share.range.clone(),
            share: Some(share),
            victims: [&self.shares[lane + 1..], &self.shares[..lane]],
        })
    }
}

/// The indices that one lane of [`share`](crate::Executor#method.share) is to work on.
///
/// Yields the lane's own share in ascending order, then what it can steal from the ends of the
/// others. An index costs about one atomic addition, so make it stand for a chunk of work.
#[derive(Debug)]
pub struct Indices<'a> {
    /// What is left of the lane's share, stolen indices included.
    own: Range<usize>,
    /// Where to reserve those, if there are other lanes to compete with.
    share: Option<&'a Share>,
    /// The lanes after this one, then those before it, so that thieves spread out.
    victims: [&'a [CachePadded<Share>]; 2],
}

impl Indices<'_> {
    /// All of `0..count`, for a lane that works alone.
    pub(crate) fn all(count: usize) -> Self {
        Self { own: 0..count, share: None, victims: [&[], &[]] }
    }

    fn steal(&mut self) -> Option<usize> {
        for victims in &mut self.victims {
            while let [victim, rest @ ..] = *victims {
                match victim.steal() {
                    Some(index) => return Some(index),
                    None => *victims = rest,
                }
            }
        }
        None
    }
}

impl Iterator for Indices<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        match self.share {
            Some(share) if !share.reserve() => self.steal(),
            _ => self.own.next(),
        }
    }
}

impl FusedIterator for Indices<'_> {}
