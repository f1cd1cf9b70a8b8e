//! Keeps a job's panic from unwinding through the thread that happens to run it.

use std::any::Any;
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, PoisonError};

type Payload = Box<dyn Any + Send>;

/// The panic of a loop's lowest index, which unlike the earliest does not depend on timing.
#[derive(Default)]
pub(crate) struct FirstPanic(Mutex<Option<(usize, Payload)>>);

impl FirstPanic {
    /// Calls `job(index)`. Never unwinds.
    #[inline]
    pub(crate) fn catch(&self, index: usize, job: &(dyn Fn(usize) + Sync)) {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(|| job(index))) {
            self.record(index, payload);
        }
    }

    #[cold]
    fn record(&self, index: usize, payload: Payload) {
        let mut first = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let loser = match *first {
            Some((lowest, _)) if lowest < index => Some((index, payload)),
            _ => first.replace((index, payload)),
        };
        drop(first);
        contain(|| drop(loser));
    }

    /// Continues the panic on this thread, if there was one.
    pub(crate) fn resume(self) {
        if let Some((_, payload)) = self.0.into_inner().unwrap_or_else(PoisonError::into_inner) {
            resume_unwind(payload);
        }
    }
}

/// Calls `job` and discards its panic, which the panic hook has already reported. Never unwinds.
pub(crate) fn contain(job: impl FnOnce()) {
    if let Err(payload) = catch_unwind(AssertUnwindSafe(job)) {
        // Dropping a payload can panic in its turn.
        mem::forget(catch_unwind(AssertUnwindSafe(|| drop(payload))));
    }
}
