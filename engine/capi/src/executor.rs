//! The game's own job system as an executor.

use std::any::Any;
use std::ffi::c_void;
use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};

use phalanx_jobs::{Executor, Pool};

use crate::arguments::User;
use crate::boundary::{Failure, Outcome, shielded};
use crate::extensible::{extensible, read};
use crate::float_mode::StandardMode;

/// A piece of the library's work, which any thread may run.
pub type PhxJob = unsafe extern "C" fn(data: *mut c_void, index: usize);

/// The game's job system. `user` and the callbacks must outlast the simulation.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxExecutor {
    /// Its sizeof.
    pub size: u32,
    /// How many threads can work at once, from 1 to 1,024.
    pub threads: u32,
    /// Passed to the callbacks.
    pub user: *mut c_void,
    /// Calls `job(data, index)` once for each index below `count`, and returns when all are done.
    /// Jobs never wait for each other, but one may call `run` again.
    pub run: Option<
        unsafe extern "C" fn(user: *mut c_void, count: usize, job: PhxJob, data: *mut c_void),
    >,
    /// Has `job(data, 0)` called once, soon, and does not wait. If null, such jobs run at once.
    pub start: Option<unsafe extern "C" fn(user: *mut c_void, job: PhxJob, data: *mut c_void)>,
}

extensible!(PhxExecutor: threads, user, run, start);

pub(crate) struct Foreign {
    threads: usize,
    user: User,
    run: unsafe extern "C" fn(*mut c_void, usize, PhxJob, *mut c_void),
    start: Option<unsafe extern "C" fn(*mut c_void, PhxJob, *mut c_void)>,
}

struct Loop<'a> {
    job: &'a (dyn Fn(usize) + Sync),
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

type Background = Box<dyn FnOnce() + Send>;

impl Foreign {
    /// # Safety
    /// `executor` is valid, and its callbacks do what they say for as long as the result lasts.
    pub(crate) unsafe fn new(executor: *const PhxExecutor) -> Outcome<Self> {
        // SAFETY: by the contract.
        let PhxExecutor { threads, user, run, start, .. } = unsafe { read(executor) }?;
        match (run, threads as usize) {
            (Some(run), threads @ 1..=Pool::MAX_THREADS) => {
                Ok(Self { threads, user: User(user), run, start })
            }
            _ => Err(Failure::argument("an executor needs `run`, and 1 to 1,024 threads")),
        }
    }
}

impl Executor for Foreign {
    fn threads(&self) -> usize {
        self.threads
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        /// # Safety
        /// `data` is the loop below, and `run` has not returned.
        unsafe extern "C" fn enter(data: *mut c_void, index: usize) {
            // SAFETY: by the contract.
            let shared = unsafe { &*data.cast::<Loop<'_>>() };
            if let Err(panic) = shielded(|| (shared.job)(index)) {
                shared.panic.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(panic);
            }
        }
        let shared = Loop { job, panic: Mutex::new(None) };
        // SAFETY: the game has promised what `run` does.
        unsafe { (self.run)(self.user.0, count, enter, (&raw const shared).cast_mut().cast()) };
        StandardMode::reassert();
        if let Some(panic) = shared.panic.into_inner().unwrap_or_else(PoisonError::into_inner) {
            resume_unwind(panic);
        }
    }

    fn spawn(&self, job: Background) {
        /// # Safety
        /// `data` is the box below, and this is the only call with it.
        unsafe extern "C" fn enter(data: *mut c_void, _: usize) {
            // SAFETY: by the contract.
            shielded(unsafe { Box::from_raw(data.cast::<Background>()) }).ok();
        }
        let Some(start) = self.start else { return drop(shielded(job)) };
        // SAFETY: the game has promised what `start` does.
        unsafe { start(self.user.0, enter, Box::into_raw(Box::new(job)).cast()) };
        StandardMode::reassert();
    }
}
