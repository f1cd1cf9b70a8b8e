//! Loops must not allocate. This is a binary of its own because it replaces the allocator.

#![cfg(not(loom))]
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::Barrier;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use phalanx_jobs::{Executor, Pool};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// Leaves out the test harness, which allocates on a thread of its own.
    static WATCHED: Cell<bool> = const { Cell::new(false) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call is passed on to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(WATCHED.get().into(), Relaxed);
        // SAFETY: the contract is the same as this method's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the contract is the same as this method's.
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn loops_do_not_allocate() {
    const THREADS: usize = 64;
    let jobs: &dyn Executor = &Pool::new(THREADS).unwrap();
    let mut lanes = [0; THREADS];
    let mut items = [0; 1000];
    let picks = Vec::from_iter((0..1000).step_by(3));

    let everyone = Barrier::new(THREADS);
    jobs.for_each(THREADS, |_| {
        everyone.wait();
        WATCHED.set(true);
    });
    for _ in 0..20 {
        jobs.wake();
        jobs.for_each(8, |_| jobs.for_each(100, |_| {}));
        jobs.for_each_chunk(&items, 8, |_, _| {});
        jobs.for_each_chunk_mut(&mut items, 8, |_, chunk| chunk.fill(0));
        jobs.share(&mut lanes, 1000, |lane, indices| *lane += indices.count());
        jobs.share_mut(&mut lanes, &mut items, |_, _, item| *item += 1);
        jobs.share_picked(&mut lanes, &mut items, &picks, |_, _, item| *item += 1);
    }
    assert_eq!(ALLOCATIONS.load(Relaxed), 0);
}
