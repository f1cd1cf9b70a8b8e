//! Tracy, and the game's own profiler.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::time::Duration;

use phalanx_core::Tracer;
use phalanx_tracy::Listen;

use crate::arguments::{User, put};
use crate::boundary::{Failure, Outcome, PHX_ERROR_UNSUPPORTED, PhxStatus, guard};
use crate::extensible::{extensible, read};
use crate::float_mode::StandardMode;

/// The game's profiler. It gets nested zones of work, on the thread that does each.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxTracer {
    /// Its sizeof.
    pub size: u32,
    /// Passed to the callbacks. It must outlast the simulation.
    pub user: *mut c_void,
    /// A zone begins. Its name has `length` bytes and no zero after them, and lasts for this call.
    pub begin: Option<unsafe extern "C" fn(user: *mut c_void, name: *const u8, length: usize)>,
    /// This thread's innermost zone ends.
    pub end: Option<unsafe extern "C" fn(user: *mut c_void)>,
}

extensible!(PhxTracer: user, begin, end);

pub(crate) struct ForeignTracer {
    user: User,
    begin: unsafe extern "C" fn(*mut c_void, *const u8, usize),
    end: unsafe extern "C" fn(*mut c_void),
}

impl ForeignTracer {
    /// # Safety
    /// `tracer` is valid, and its callbacks can be called for as long as the result lasts.
    pub(crate) unsafe fn new(tracer: *const PhxTracer) -> Outcome<Self> {
        // SAFETY: by the contract.
        let PhxTracer { user, begin, end, .. } = unsafe { read(tracer) }?;
        let (begin, end) =
            begin.zip(end).ok_or_else(|| Failure::argument("a tracer needs `begin` and `end`"))?;
        Ok(Self { user: User(user), begin, end })
    }
}

impl Tracer for ForeignTracer {
    fn begin(&self, name: &str) {
        // SAFETY: the game gave it for this.
        unsafe { (self.begin)(self.user.0, name.as_ptr(), name.len()) };
        StandardMode::reassert();
    }

    fn end(&self) {
        // SAFETY: as above.
        unsafe { (self.end)(self.user.0) };
        StandardMode::reassert();
    }
}

/// Starts Tracy's client, which simulations that are made from now on report to. It listens on
/// 127.0.0.1, or with `is_remote` on every interface and with no authentication. It sets an
/// environment variable, so call it before the game starts any thread.
#[unsafe(no_mangle)]
pub extern "C" fn phx_tracy_start(is_remote: bool) -> PhxStatus {
    guard(|| {
        if !phalanx_tracy::ENABLED {
            return Err(Failure::new(PHX_ERROR_UNSUPPORTED, "this library has no Tracy"));
        }
        phalanx_tracy::start(if is_remote { Listen::Everywhere } else { Listen::Localhost });
        Ok(())
    })
}

/// Waits for a profiler, so that it sees a short run from the start.
///
/// # Safety
/// `has_come` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_tracy_wait(
    milliseconds: u32,
    has_come: Option<&mut MaybeUninit<bool>>,
) -> PhxStatus {
    guard(|| {
        put(has_come, || {
            Ok(phalanx_tracy::wait_for_profiler(Duration::from_millis(milliseconds.into())))
        })
    })
}

/// Gives a connected profiler a second to fetch the last ticks. Call it before exiting.
#[unsafe(no_mangle)]
pub extern "C" fn phx_tracy_flush() -> PhxStatus {
    guard(|| {
        phalanx_tracy::flush();
        Ok(())
    })
}
