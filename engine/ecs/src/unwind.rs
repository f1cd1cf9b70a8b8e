//! Holds a panic back until the operation that it interrupted has put things in order.

use std::any::Any;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};

use phalanx_jobs::Executor;

/// The first panic of several calls into the user's code.
///
/// Unlike cleaning up in a `Drop`, this survives a second panic, which there would abort.
#[derive(Default)]
#[must_use = "the panic is lost unless it is resumed"]
pub(crate) struct DeferredPanic(Option<Box<dyn Any + Send>>);

impl DeferredPanic {
    /// Calls `work`, and tells whether it returned. Never unwinds.
    #[inline]
    pub(crate) fn catch(&mut self, work: impl FnOnce()) -> bool {
        catch_unwind(AssertUnwindSafe(work)).map_err(|payload| self.keep(payload)).is_ok()
    }

    /// Continues the panic, if there was one.
    #[inline]
    pub(crate) fn resume(self) {
        if let Some(payload) = self.0 {
            resume_unwind(payload);
        }
    }

    #[cold]
    fn keep(&mut self, payload: Box<dyn Any + Send>) {
        match self.0 {
            None => self.0 = Some(payload),
            // Dropping a payload can panic in its turn.
            Some(_) => mem::forget(catch_unwind(AssertUnwindSafe(|| drop(payload)))),
        }
    }
}

/// An executor whose loops finish on the caller if the one that it wraps panics.
///
/// It is only for `share` and its like, which pass over a lane that has run already, and only for
/// jobs that cannot panic themselves.
pub(crate) struct FinishingExecutor<'a> {
    inner: &'a dyn Executor,
    threads: usize,
    panic: Mutex<DeferredPanic>,
}

impl<'a> FinishingExecutor<'a> {
    /// Runs `work`, whose loops all finish, and then resumes any panic of `inner`.
    pub(crate) fn scope<T>(inner: &'a dyn Executor, work: impl FnOnce(&dyn Executor) -> T) -> T {
        let finishing = Self { inner, threads: inner.threads().max(1), panic: Mutex::default() };
        let result = work(&finishing);
        finishing.panic.into_inner().unwrap_or_else(PoisonError::into_inner).resume();
        result
    }
}

impl Executor for FinishingExecutor<'_> {
    fn threads(&self) -> usize {
        self.threads
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(|| self.inner.run(count, job))) {
            self.panic.lock().unwrap_or_else(PoisonError::into_inner).keep(payload);
            (0..count).for_each(job);
        }
    }

    fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        self.inner.spawn(job);
    }
}
