//! The thread pool's public type, and how its threads start and end.

mod backoff;
mod claims;
mod parker;
mod shared;
mod slot;

use std::cell::Cell;
use std::sync::Arc;
use std::{fmt, io};

use self::shared::Shared;
use crate::sync::thread::{self, JoinHandle};
use crate::{Executor, Serial, panics};

/// A fixed set of worker threads, which help whoever calls [`run`](Executor::run).
///
/// - The caller works too, and waits only for indices that a worker has begun. So a loop finishes
///   even if every worker is asleep or busy with a background job.
/// - A loop allocates nothing. Index 0 runs on the caller, and worker `k` tries index `k` first.
/// - A waiting caller takes on no other work, so it is never held up by someone else's job.
/// - Up to 16 loops, nested or from different threads, get help at once. Any more run inline.
/// - Workers prefer loops to background jobs, and begin those in the order they were spawned.
/// - An idle worker keeps polling for 150 µs, then sleeps and uses no CPU. Waking takes tens of
///   microseconds, which [`wake`](Executor::wake) can overlap with serial work.
///
/// Dropping the pool finishes the background jobs that remain, and joins the workers.
///
/// # Example
///
/// ```
/// use phalanx_jobs::{Executor, Pool};
///
/// let jobs: &dyn Executor = &Pool::new(2)?;
/// let mut health = [100; 1000];
/// jobs.for_each_chunk_mut(&mut health, 256, |_, chunk| chunk.fill(90));
/// assert_eq!(health, [90; 1000]);
/// # Ok::<(), phalanx_jobs::PoolError>(())
/// ```
pub struct Pool {
    shared: Arc<Shared>,
    workers: Vec<JoinHandle<()>>,
}

/// Why a [`Pool`] could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PoolError {
    /// The number of threads asked for is 0, or above [`Pool::MAX_THREADS`].
    #[error("a pool needs 1 to {max} threads, not {0}", max = Pool::MAX_THREADS)]
    ThreadCount(usize),
    /// The operating system refused a thread.
    #[error("could not start a worker thread: {0}")]
    Spawn(io::Error),
}

impl Pool {
    /// The most threads a pool can have.
    pub const MAX_THREADS: usize = 1024;

    /// Makes a pool of `threads` threads. The caller counts as one, so this starts `threads - 1`
    /// workers, named from `phalanx-worker-1` up. A pool of one behaves like [`Serial`].
    ///
    /// # Errors
    ///
    /// If `threads` is 0 or above [`MAX_THREADS`](Self::MAX_THREADS), or a thread cannot be started.
    pub fn new(threads: usize) -> Result<Self, PoolError> {
        Self::with_start_hook(threads, |_| {})
    }

    /// Like [`new`](Self::new), but each worker first calls `hook` with its number, in
    /// `1..threads`. This does not wait for the hooks, and a worker survives a panic in its own.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn with_start_hook(
        threads: usize,
        hook: impl Fn(usize) + Send + Sync + 'static,
    ) -> Result<Self, PoolError> {
        if !(1..=Self::MAX_THREADS).contains(&threads) {
            return Err(PoolError::ThreadCount(threads));
        }
        let hook = Arc::new(hook);
        // The pool exists before its workers, so that a failure drops it and joins those started.
        let mut pool = Self { shared: Arc::new(Shared::new(threads)), workers: Vec::new() };
        for number in 1..threads {
            let (shared, hook) = (Arc::clone(&pool.shared), Arc::clone(&hook));
            let builder = thread::Builder::new().name(format!("phalanx-worker-{number}"));
            let worker = builder.spawn(move || {
                IS_WORKER.set(true);
                panics::contain(move || hook(number));
                shared.work(number);
            });
            pool.workers.push(worker.map_err(PoolError::Spawn)?);
        }
        Ok(pool)
    }

    /// How many workers are asleep right now. It depends on timing, so use it only for diagnostics.
    pub fn sleeping_workers(&self) -> usize {
        self.shared.sleepers()
    }
}

impl Executor for Pool {
    fn threads(&self) -> usize {
        self.shared.threads()
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        if count <= 1 || self.workers.is_empty() {
            Serial.run(count, job);
        } else {
            self.shared.run(count, job);
        }
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        if self.workers.is_empty() {
            Serial.spawn(job);
        } else {
            self.shared.spawn(job);
        }
    }

    fn wake(&self) {
        self.shared.wake_all();
    }
}

thread_local! {
    /// Asking which thread a C program's main thread is allocates for good, and valgrind reports it.
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.shut_down();
        for worker in self.workers.drain(..) {
            // A background job may hold the last handle to the pool, and no thread can join itself.
            if !IS_WORKER.get() || worker.thread().id() != thread::current().id() {
                worker.join().expect("workers contain the panics of their jobs");
            }
        }
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").field("threads", &self.threads()).finish_non_exhaustive()
    }
}
