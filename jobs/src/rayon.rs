//! The executor that borrows rayon's threads.

use std::sync::Arc;

use rayon::ThreadPool;
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use crate::Executor;
use crate::panics::{self, FirstPanic};

/// Runs jobs on a rayon pool, so that a program which has one needs no second set of threads.
///
/// Rayon's scheduling applies. A caller outside the pool sleeps while its loop runs, which is slow
/// for small loops; lanes do not stay on one thread; and a loop can be held up by a background job.
#[derive(Clone, Debug)]
pub struct Rayon {
    pool: Option<Arc<ThreadPool>>,
}

impl Rayon {
    /// Uses rayon's global pool or, when called from inside another rayon pool, that one.
    pub fn global() -> Self {
        Self { pool: None }
    }

    /// Makes an executor that runs its jobs on `pool`.
    pub fn new(pool: Arc<ThreadPool>) -> Self {
        Self { pool: Some(pool) }
    }
}

impl Executor for Rayon {
    fn threads(&self) -> usize {
        self.pool
            .as_deref()
            .map_or_else(rayon::current_num_threads, ThreadPool::current_num_threads)
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        // Left to itself, rayon would skip some of the indices after a panic.
        let panic = FirstPanic::default();
        let run = || (0..count).into_par_iter().for_each(|index| panic.catch(index, job));
        match &self.pool {
            Some(pool) => pool.install(run),
            None => run(),
        }
        panic.resume();
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        // Left to itself, rayon would abort the process after a panic.
        let job = || panics::contain(job);
        match &self.pool {
            Some(pool) => pool.spawn(job),
            None => rayon::spawn(job),
        }
    }
}
