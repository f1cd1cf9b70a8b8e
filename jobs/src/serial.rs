//! The executor without threads.

use crate::Executor;
use crate::panics::{self, FirstPanic};

/// Runs everything on the caller: loops in ascending order, background jobs as they are started.
#[derive(Clone, Copy, Debug, Default)]
pub struct Serial;

impl Executor for Serial {
    fn threads(&self) -> usize {
        1
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let panic = FirstPanic::default();
        (0..count).for_each(|index| panic.catch(index, job));
        panic.resume();
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        panics::contain(job);
    }
}
