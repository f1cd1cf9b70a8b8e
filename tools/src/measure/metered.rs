//! An executor that times another.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use phalanx_jobs::Executor;

use super::timed;
use super::workers::{thread_name, thread_number};

thread_local! {
    /// Whether this thread is in a job that is being timed, which then covers any nested ones.
    static IN_JOB: Cell<bool> = const { Cell::new(false) };
}

/// How threads were used.
pub(crate) struct Usage {
    /// The time that the ticking thread spent inside parallel loops.
    pub(crate) in_loops: Duration,
    /// Each thread's name and its time in jobs, starting with the ticking thread.
    pub(crate) busy: Vec<(String, Duration)>,
}

pub(super) struct Metered {
    inner: Box<dyn Executor>,
    in_loops: Clock,
    /// The time in jobs, by thread number.
    busy: Arc<[Clock]>,
}

/// Nanoseconds, on a cache line of their own.
#[derive(Default)]
#[repr(align(128))]
struct Clock(AtomicU64);

impl Clock {
    fn time(&self, work: impl FnOnce()) {
        self.0.fetch_add(timed(work).1.as_nanos() as u64, Relaxed);
    }

    fn take(&self) -> Duration {
        Duration::from_nanos(self.0.swap(0, Relaxed))
    }
}

impl Metered {
    pub(super) fn new(inner: impl Executor + 'static, numbered_threads: usize) -> Self {
        let busy = std::iter::repeat_with(Clock::default).take(numbered_threads).collect();
        Self { inner: Box::new(inner), in_loops: Clock::default(), busy }
    }

    pub(super) fn numbered_threads(&self) -> usize {
        self.busy.len()
    }

    pub(super) fn take_usage(&self) -> Usage {
        let busy = self.busy.iter().enumerate().map(|(n, clock)| (thread_name(n), clock.take()));
        Usage { in_loops: self.in_loops.take(), busy: busy.collect() }
    }
}

impl Executor for Metered {
    fn threads(&self) -> usize {
        self.inner.threads()
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let run = || self.inner.run(count, &|index| work(&self.busy, || job(index)));
        if IN_JOB.get() { run() } else { self.in_loops.time(run) }
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        let busy = Arc::clone(&self.busy);
        // On the ticking thread a background job is serial time, which is whatever is not timed.
        let job = move || if thread_number() == 0 { job() } else { work(&busy, job) };
        self.inner.spawn(Box::new(job));
    }

    fn wake(&self) {
        self.inner.wake();
    }
}

fn work(busy: &[Clock], job: impl FnOnce()) {
    match busy.get(thread_number()).filter(|_| !IN_JOB.get()) {
        Some(clock) => {
            IN_JOB.set(true);
            clock.time(job);
            IN_JOB.set(false);
        }
        None => job(),
    }
}
