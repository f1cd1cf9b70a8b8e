//! Tests of the public API. What every executor promises is checked on all of them.

#![cfg(not(loom))]

mod background;
mod loops;
mod pool;
mod rogue;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use phalanx_jobs::{Executor, Pool, Serial};

/// Sizes around the edges of home indices, lanes and batches.
const COUNTS: &[usize] =
    if cfg!(miri) { &[0, 1, 2, 9] } else { &[0, 1, 2, 3, 7, 63, 64, 65, 5000] };

fn on_every_executor(test: impl Fn(&dyn Executor)) {
    test(&Serial);
    for &threads in if cfg!(miri) { &[3][..] } else { &[1, 2, 4, 16, 70] } {
        test(&Pool::new(threads).unwrap());
    }
    #[cfg(feature = "rayon")]
    {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
        test(&phalanx_jobs::Rayon::new(pool.into()));
        test(&phalanx_jobs::Rayon::global());
    }
}

/// Counts the visits to each index.
struct Visits(Vec<AtomicUsize>);

impl Visits {
    fn new(count: usize) -> Self {
        Self((0..count).map(|_| AtomicUsize::new(0)).collect())
    }

    fn visit(&self, index: usize) {
        self.0[index].fetch_add(1, Relaxed);
    }

    #[track_caller]
    fn assert_once_each(&self) {
        for (index, visits) in self.0.iter().enumerate() {
            assert_eq!(visits.load(Relaxed), 1, "visits to {index} of {}", self.0.len());
        }
    }
}

/// A repeatable number below `bound` for each seed.
fn draw(seed: usize, bound: usize) -> usize {
    ((seed as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize % bound
}

#[track_caller]
fn panic_message(test: impl FnOnce()) -> String {
    let payload = catch_unwind(AssertUnwindSafe(test)).expect_err("it should panic");
    match payload.downcast::<&str>() {
        Ok(message) => message.to_string(),
        Err(payload) => *payload.downcast::<String>().unwrap(),
    }
}
