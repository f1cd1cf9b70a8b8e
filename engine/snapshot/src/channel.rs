//! Carries snapshots and cues to another thread. Neither side ever waits.
//!
//! This is a triple buffer. The sender owns one slot and the receiver another, and each swaps its
//! own for the third in one atomic step. Only that third slot can hold a snapshot that is waiting.

use std::collections::VecDeque;
use std::sync::Arc;

use crossbeam_utils::atomic::AtomicCell;

use crate::{Cue, Snapshot};

/// How many snapshots are kept for reuse: three slots, and those that a receiver interpolates.
const POOL: usize = 6;

/// The slot that neither end owns. A box is one pointer, so swapping it takes no lock.
type Middle = Arc<AtomicCell<Box<Slot>>>;

#[derive(Default)]
struct Slot {
    snapshot: Option<Arc<Snapshot>>,
    ring: Ring,
}

/// The cues of the latest snapshots.
#[derive(Clone, Default)]
struct Ring {
    ticks: VecDeque<Arc<[Cue]>>,
    /// How many cues came before those.
    passed: u64,
}

/// Makes a channel whose ring holds the cues of the last `cue_ticks` snapshots, and at least one.
pub fn channel(cue_ticks: usize) -> (Sender, Receiver) {
    let (middle, pool, ring) = Default::default();
    let receiver = Receiver {
        middle: Arc::clone(&middle),
        own: Some(Box::default()),
        cues: Vec::new(),
        seen: 0,
    };
    (
        Sender { middle, own: Some(Box::default()), pool, ring, cue_ticks: cue_ticks.max(1) },
        receiver,
    )
}

/// The simulation's end of a [`channel`].
pub struct Sender {
    middle: Middle,
    /// This end's slot, which is only absent during a swap.
    own: Option<Box<Slot>>,
    pool: Vec<Arc<Snapshot>>,
    ring: Ring,
    cue_ticks: usize,
}

impl Sender {
    /// Lets `fill` overwrite an old snapshot that nobody holds any more, and offers the result in
    /// place of any that was not received.
    pub fn send(&mut self, fill: impl FnOnce(&mut Snapshot)) -> Arc<Snapshot> {
        let free = self.pool.iter().rposition(|each| Arc::strong_count(each) == 1);
        let mut snapshot = free.map(|index| self.pool.remove(index)).unwrap_or_default();
        let blank = Arc::make_mut(&mut snapshot);
        blank.cues = Arc::default();
        fill(blank);
        if self.pool.len() == POOL {
            self.pool.remove(0);
        }
        self.pool.push(Arc::clone(&snapshot));

        if self.ring.ticks.len() == self.cue_ticks {
            self.ring.passed += self.ring.ticks.pop_front().map_or(0, |cues| cues.len() as u64);
        }
        self.ring.ticks.push_back(Arc::clone(&snapshot.cues));
        let mut slot = self.own.take().unwrap_or_default();
        slot.ring.ticks.clone_from(&self.ring.ticks);
        (slot.ring.passed, slot.snapshot) = (self.ring.passed, Some(Arc::clone(&snapshot)));
        // A snapshot that comes back was not received, and is free for reuse.
        self.own.insert(self.middle.swap(slot)).snapshot = None;
        snapshot
    }

    /// Whether the receiver still exists.
    pub fn is_connected(&self) -> bool {
        Arc::strong_count(&self.middle) > 1
    }
}

/// The view's end of a [`channel`].
///
/// # Example
///
/// ```
/// let (mut sender, mut receiver) = phalanx_snapshot::channel(30);
/// sender.send(|snapshot| snapshot.tick = 1);
/// sender.send(|snapshot| snapshot.tick = 2);
///
/// // A receiver that is late skips to the newest snapshot.
/// assert_eq!(receiver.receive().map(|delivery| delivery.snapshot.tick), Some(2));
/// assert!(receiver.receive().is_none());
/// ```
pub struct Receiver {
    middle: Middle,
    /// This end's slot, which is only absent during a swap.
    own: Option<Box<Slot>>,
    cues: Vec<Cue>,
    /// How many cues have been received or dropped.
    seen: u64,
}

/// What [`Receiver::receive`] gives.
#[derive(Debug)]
#[non_exhaustive]
pub struct Delivery<'a> {
    /// The newest snapshot. Keep it for as long as you like.
    pub snapshot: Arc<Snapshot>,
    /// Its cues, after those of the snapshots that were skipped.
    pub cues: &'a [Cue],
    /// How many cues left the ring before they could be received, since the last delivery.
    pub dropped: u64,
}

impl Receiver {
    /// The newest snapshot, unless it has been received already.
    pub fn receive(&mut self) -> Option<Delivery<'_>> {
        let slot = self.middle.swap(self.own.take().unwrap_or_default());
        let slot = self.own.insert(slot);
        let snapshot = slot.snapshot.take()?;
        let dropped = slot.ring.passed.saturating_sub(self.seen);
        let mut count = slot.ring.passed;
        self.cues.clear();
        for cues in slot.ring.ticks.drain(..) {
            if count >= self.seen {
                self.cues.extend_from_slice(&cues);
            }
            count += cues.len() as u64;
        }
        self.seen = count;
        Some(Delivery { snapshot, cues: &self.cues, dropped })
    }

    /// Whether the sender still exists.
    pub fn is_connected(&self) -> bool {
        Arc::strong_count(&self.middle) > 1
    }
}
