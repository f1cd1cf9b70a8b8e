//! Model checks of the real pool. A lost wake-up shows as a deadlock, and a missing ordering as a
//! race on a cell.
//!
//! ```text
//! RUSTFLAGS="--cfg loom" cargo test -p phalanx-jobs --release --test loom
//! ```

#![cfg(loom)]
#![allow(unsafe_code, reason = "loom finds races through its `UnsafeCell`")]

use std::sync::Arc;

use loom::cell::UnsafeCell;
use loom::sync::{Condvar, Mutex};
use loom::thread;
use phalanx_jobs::{Executor, Pool};

/// Explores every schedule that has at most `preemptions` forced switches.
/// `LOOM_MAX_PREEMPTIONS` overrides that, for a deeper and much slower search.
fn model(threads: usize, preemptions: usize, test: fn(&Arc<Pool>)) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound.get_or_insert(preemptions);
    builder.check(move || test(&Arc::new(Pool::new(threads).unwrap())));
}

/// Plain memory, which only the pool's own synchronization protects.
#[derive(Default)]
struct Counter(UnsafeCell<usize>);

// SAFETY: loom runs one thread at a time, and fails the test before an unordered access.
unsafe impl Sync for Counter {}

impl Counter {
    fn bump(&self) -> usize {
        // SAFETY: as for `Sync`.
        self.0.with_mut(|count| unsafe {
            *count += 1;
            *count
        })
    }
}

#[derive(Default)]
struct Gate(Mutex<bool>, Condvar);

impl Gate {
    fn open(&self) {
        *self.0.lock().unwrap() = true;
        self.1.notify_all();
    }

    fn pass(&self) {
        let mut open = self.0.lock().unwrap();
        while !*open {
            open = self.1.wait(open).unwrap();
        }
    }
}

/// Checks that each index runs once, after what came before the loop and before what follows it.
fn checked_loop(pool: &Pool, count: usize) {
    let counters = Vec::from_iter((0..count).map(|_| Counter::default()));
    counters.iter().for_each(|counter| assert_eq!(counter.bump(), 1));
    pool.run(count, &|index| assert_eq!(counters[index].bump(), 2));
    counters.iter().for_each(|counter| assert_eq!(counter.bump(), 3));
}

#[test]
fn a_loop_wakes_a_worker_and_the_worker_wakes_the_caller() {
    model(2, 4, |pool| {
        let gate = Gate::default();
        pool.run(2, &|index| if index == 0 { gate.pass() } else { gate.open() });
    });
}

#[test]
fn a_slot_is_reused() {
    model(2, 2, |pool| {
        checked_loop(pool, 3);
        checked_loop(pool, 2);
    });
}

#[test]
fn the_caller_waits_for_two_helpers() {
    model(3, 1, |pool| checked_loop(pool, 3));
}

#[test]
fn loops_nest() {
    model(2, 1, |pool| pool.run(2, &|_| checked_loop(pool, 2)));
}

#[test]
fn two_callers_share_a_pool() {
    model(2, 1, |pool| {
        let theirs = Arc::clone(pool);
        let other = thread::spawn(move || checked_loop(&theirs, 2));
        checked_loop(pool, 2);
        other.join().unwrap();
    });
}

#[test]
fn lanes_steal_each_item_once() {
    model(2, 2, |pool| {
        let jobs: &dyn Executor = &**pool;
        let mut items: [Counter; 4] = Default::default();
        jobs.share_mut(&mut [(); 2], &mut items, |_, _, item| assert_eq!(item.bump(), 1));
        items.iter().for_each(|item| assert_eq!(item.bump(), 2));
    });
}

#[test]
fn a_background_job_wakes_a_worker() {
    model(2, 4, |pool| {
        let gate = Arc::new(Gate::default());
        let theirs = Arc::clone(&gate);
        pool.spawn(Box::new(move || theirs.open()));
        gate.pass();
    });
}

#[test]
fn a_background_job_does_not_block_a_loop() {
    model(2, 3, |pool| {
        let gate = Arc::new(Gate::default());
        let theirs = Arc::clone(&gate);
        pool.spawn(Box::new(move || theirs.pass()));
        checked_loop(pool, 2);
        gate.open();
    });
}

#[test]
fn a_job_is_run_once_by_the_worker_or_the_fetcher() {
    model(2, 4, |pool| {
        let jobs: &dyn Executor = &**pool;
        let counter = Arc::new(Counter::default());
        let theirs = Arc::clone(&counter);
        assert_eq!(jobs.start(move || theirs.bump()).fetch(), 1);
        assert_eq!(counter.bump(), 2);
    });
}

#[test]
fn dropping_the_pool_finishes_its_queue() {
    loom::model(|| {
        let pool = Pool::new(2).unwrap();
        let counter = Arc::new(Counter::default());
        let theirs = Arc::clone(&counter);
        pool.spawn(Box::new(move || _ = theirs.bump()));
        drop(pool);
        assert_eq!(counter.bump(), 2);
    });
}
