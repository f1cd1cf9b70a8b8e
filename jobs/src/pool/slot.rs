//! Lends a loop on one thread's stack to the workers.
//!
//! | State | Meaning | Who may touch `posted` |
//! |---|---|---|
//! | `FREE` | Any thread may lease the slot | Nobody |
//! | `LEASED` | The owner is posting its loop, or taking it down | The owner |
//! | `LEASED + OPEN + n * HELPER` | Workers may join, and `n` have | They read it |
//! | `LEASED + n * HELPER` | All indices are claimed, and `n` workers are finishing | They read it |
//!
//! A worker joins only while the slot is open, and the owner does not return until it is closed and
//! every helper has left. That is what makes it sound to erase the loop's lifetime. The slot itself
//! belongs to the pool, so the last helper can still wake the owner after leaving.

use std::mem;

use super::backoff::Backoff;
use super::claims::Claims;
use super::parker::{Parker, Unparker};
use crate::panics::FirstPanic;
use crate::sync::UnsafeCell;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};

const FREE: usize = 0;
const LEASED: usize = 1;
const OPEN: usize = 2;
const HELPER: usize = 4;

/// One call of `run`.
#[derive(Clone, Copy)]
pub(super) struct Loop<'a> {
    pub(super) job: &'a (dyn Fn(usize) + Sync),
    pub(super) count: usize,
    pub(super) panic: &'a FirstPanic,
}

impl Loop<'_> {
    /// Runs indices on `thread` until all are claimed. Never unwinds.
    fn work(self, claims: &Claims, thread: usize, threads: usize) {
        claims.drain(thread, self.count, threads, |index| self.panic.catch(index, self.job));
    }
}

/// The fields are in order so that all which a fork and join writes is in one cache line.
#[derive(Default)]
#[repr(C)]
pub(super) struct Slot {
    state: AtomicUsize,
    posted: UnsafeCell<Option<Loop<'static>>>,
    claims: Claims,
    owner: Parker,
}

// SAFETY: `state` keeps writes to `posted` apart from all other access, and a `Loop` is `Sync`.
unsafe impl Sync for Slot {}

impl Slot {
    pub(super) fn is_leased(&self) -> bool {
        self.state.load(Relaxed) != FREE
    }

    pub(super) fn is_open(&self) -> bool {
        self.state.load(Relaxed) & OPEN != 0
    }

    /// Takes the slot for one loop, if it is free.
    pub(super) fn lease(&self, backoff: Backoff) -> Option<Lease<'_>> {
        self.state.compare_exchange(FREE, LEASED, Acquire, Relaxed).ok()?;
        Some(Lease { slot: self, backoff })
    }

    /// Works on the loop as worker `number`, if one is open, and tells whether one was.
    pub(super) fn help(&self, number: usize, threads: usize) -> bool {
        let join = |state| (state & OPEN != 0).then_some(state + HELPER);
        if self.state.fetch_update(Acquire, Relaxed, join).is_err() {
            return false;
        }
        // SAFETY: while a helper is counted, the owner neither writes the cell nor returns.
        if let Some(posted) = self.posted.with(|posted| unsafe { *posted }) {
            posted.work(&self.claims, number, threads);
        }
        // Nothing is left to claim, so close the slot on the way out.
        let leave = |state| Some((state & !OPEN) - HELPER);
        let before = self.state.fetch_update(Release, Relaxed, leave);
        if before.is_ok_and(|state| state / HELPER == 1) {
            Unparker::new().wake(&self.owner);
        }
        true
    }
}

/// Ownership of a slot. Dropping it waits for the helpers and frees the slot.
pub(super) struct Lease<'a> {
    slot: &'a Slot,
    backoff: Backoff,
}

impl Lease<'_> {
    /// Opens the slot, calls `wake_helpers`, joins in the work, and returns when all of it is done.
    pub(super) fn run(self, work: Loop<'_>, threads: usize, wake_helpers: impl FnOnce()) {
        let slot = self.slot;
        // SAFETY: `self` drops before this call returns or unwinds, which ends all use of the loop.
        let erased = unsafe { mem::transmute::<Loop<'_>, Loop<'static>>(work) };
        // SAFETY: the slot is ours and not yet open, so nobody else touches the cell.
        slot.posted.with_mut(|posted| unsafe { *posted = Some(erased) });
        slot.claims.reset(work.count, threads);
        slot.state.store(LEASED | OPEN, Release);
        wake_helpers();
        work.work(&slot.claims, 0, threads);
    }
}

impl Drop for Lease<'_> {
    fn drop(&mut self) {
        let slot = self.slot;
        if slot.is_open() {
            slot.state.fetch_and(!OPEN, Relaxed);
        }
        let all_have_left = || slot.state.load(Acquire) == LEASED;
        while !all_have_left() {
            slot.owner.wait(self.backoff, all_have_left);
        }
        // SAFETY: the slot is ours and closed, and every helper has left.
        slot.posted.with_mut(|posted| unsafe { *posted = None });
        slot.state.store(FREE, Release);
    }
}
