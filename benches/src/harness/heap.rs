//! An allocator that counts, but only when asked, so that it slows no timed rival.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};

/// What all threads did with the heap during some work.
#[derive(Clone, Copy)]
pub struct Usage {
    /// How many blocks were allocated or resized.
    pub allocations: usize,
    /// The most bytes that were in use, above those in use at the start.
    pub peak_bytes: usize,
}

/// Runs some work, and tells what it did with the heap. Calls must not overlap.
pub fn watched<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    HEAP.allocations.store(0, Relaxed);
    HEAP.bytes.store(0, Relaxed);
    HEAP.peak.store(0, Relaxed);
    HEAP.watching.store(true, Relaxed);
    let outcome = work();
    HEAP.watching.store(false, Relaxed);
    let peak_bytes = HEAP.peak.load(Relaxed).cast_unsigned();
    (outcome, Usage { allocations: HEAP.allocations.load(Relaxed), peak_bytes })
}

/// Within [`watched`], what its `peak_bytes` would be if the work ended now.
pub fn peak_so_far() -> usize {
    HEAP.peak.load(Relaxed).cast_unsigned()
}

struct Counting {
    watching: AtomicBool,
    allocations: AtomicUsize,
    bytes: AtomicIsize,
    peak: AtomicIsize,
}

#[global_allocator]
static HEAP: Counting = Counting {
    watching: AtomicBool::new(false),
    allocations: AtomicUsize::new(0),
    bytes: AtomicIsize::new(0),
    peak: AtomicIsize::new(0),
};

impl Counting {
    /// Notes a block's change of size, which is 0 before its life and after.
    #[inline]
    fn note(&self, before: usize, after: usize) {
        if self.watching.load(Relaxed) {
            let growth = after.cast_signed() - before.cast_signed();
            self.allocations.fetch_add(usize::from(after > 0), Relaxed);
            self.peak.fetch_max(self.bytes.fetch_add(growth, Relaxed) + growth, Relaxed);
        }
    }
}

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.note(0, layout.size());
        // SAFETY: the contract is the caller's own.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.note(0, layout.size());
        // SAFETY: the contract is the caller's own.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.note(layout.size(), size);
        // SAFETY: the contract is the caller's own.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        self.note(layout.size(), 0);
        // SAFETY: the contract is the caller's own.
        unsafe { System.dealloc(block, layout) }
    }
}
