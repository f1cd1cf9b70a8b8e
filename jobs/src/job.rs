//! Background jobs: started in one phase, fetched in a later one.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::{fmt, thread};

use crate::Executor;
use crate::sync::{Condvar, Mutex, lock, wait};

/// Starting background jobs.
impl dyn Executor + '_ {
    /// Starts a job that owns its data, at the cost of a few small allocations.
    ///
    /// It runs once, at any time from now until [`Job::fetch`] returns. Its panic is kept for then.
    pub fn start<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let handoff = Arc::new(Handoff {
            job: Mutex::new(Some(Box::new(job))),
            outcome: Mutex::new(None),
            finished: Condvar::new(),
        });
        let theirs = Arc::clone(&handoff);
        self.spawn(Box::new(move || theirs.run_unless_begun()));
        Job { handoff }
    }
}

/// The future result of [`start`](Executor#method.start).
///
/// There is no way to ask whether it is ready, since the answer would depend on timing. Dropping it
/// discards the result, but neither cancels the job nor waits for it.
///
/// # Example
///
/// ```
/// use phalanx_jobs::{Executor, Pool};
///
/// let jobs: &dyn Executor = &Pool::new(2)?;
/// let sum = jobs.start(|| (1..=100).sum::<u32>());
/// // The caller is free to do other work here.
/// assert_eq!(sum.fetch(), 5050);
/// # Ok::<(), phalanx_jobs::PoolError>(())
/// ```
#[must_use = "the job's result and its panic are lost unless it is fetched"]
pub struct Job<T> {
    handoff: Arc<Handoff<T>>,
}

impl<T> Job<T> {
    /// Returns the job's result. Runs the job here if no thread has begun it, and otherwise sleeps
    /// until it ends, so a busy executor cannot hold this up.
    ///
    /// # Panics
    ///
    /// Resumes the job's panic, if it had one.
    pub fn fetch(self) -> T {
        self.handoff.run_unless_begun();
        self.handoff.take_outcome().unwrap_or_else(|payload| resume_unwind(payload))
    }
}

impl<T> fmt::Debug for Job<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Job").finish_non_exhaustive()
    }
}

/// What the executor and the fetcher share. Whichever comes first takes the job.
struct Handoff<T> {
    job: Mutex<Option<Box<dyn FnOnce() -> T + Send>>>,
    outcome: Mutex<Option<thread::Result<T>>>,
    finished: Condvar,
}

impl<T> Handoff<T> {
    fn run_unless_begun(&self) {
        let Some(job) = lock(&self.job).take() else { return };
        let outcome = catch_unwind(AssertUnwindSafe(job));
        *lock(&self.outcome) = Some(outcome);
        self.finished.notify_one();
    }

    fn take_outcome(&self) -> thread::Result<T> {
        let mut guard = lock(&self.outcome);
        loop {
            match guard.take() {
                Some(outcome) => return outcome,
                None => guard = wait(&self.finished, guard),
            }
        }
    }
}
