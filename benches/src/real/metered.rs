//! An executor that times the parallel loops of another. The rest of a tick is serial.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use phalanx::jobs::Executor;

use crate::harness::timed;

pub struct Metered {
    inner: Arc<dyn Executor>,
    /// Whether a loop is being timed, which then covers any nested ones.
    busy: AtomicBool,
    in_loops: Mutex<Duration>,
}

impl Metered {
    pub fn new(inner: Arc<dyn Executor>) -> Self {
        Self { inner, busy: AtomicBool::new(false), in_loops: Mutex::default() }
    }

    /// The time spent in loops since the last call.
    pub fn take(&self) -> Duration {
        std::mem::take(&mut self.in_loops.lock().unwrap())
    }
}

impl Executor for Metered {
    fn threads(&self) -> usize {
        self.inner.threads()
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        if self.busy.swap(true, Relaxed) {
            return self.inner.run(count, job);
        }
        let ((), time) = timed(|| self.inner.run(count, job));
        *self.in_loops.lock().unwrap() += time;
        self.busy.store(false, Relaxed);
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        self.inner.spawn(job);
    }

    fn wake(&self) {
        self.inner.wake();
    }
}
