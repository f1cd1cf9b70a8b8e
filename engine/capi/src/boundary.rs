//! What every call from C passes through, and the errors that it can come back with.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::CString;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use phalanx_content::Diagnostics;
use phalanx_core::save::{SaveError, VerifyError};
use phalanx_core::{Error, OrderError};

use crate::float_mode::StandardMode;
use crate::text::{PhxText, c_string};

/// The ABI that this header describes. It rises only when an old program would break.
pub const PHX_ABI_VERSION: u32 = 1;

/// `PHX_OK`, or one of the `PHX_ERROR_` codes.
pub type PhxStatus = i32;

/// Success.
pub const PHX_OK: PhxStatus = 0;
/// A pointer is null, a number is out of range, or text is not UTF-8.
pub const PHX_ERROR_ARGUMENT: PhxStatus = 1;
/// A handle is zero, destroyed or of another type.
pub const PHX_ERROR_HANDLE: PhxStatus = 2;
/// A handle is in use, on another thread or further up this one's stack.
pub const PHX_ERROR_BUSY: PhxStatus = 3;
/// The `size` of a struct is 0, is larger than this library knows, ends inside a member, or differs
/// from the others in its array.
pub const PHX_ERROR_SIZE: PhxStatus = 4;
/// There is no such name, object, team or column.
pub const PHX_ERROR_NOT_FOUND: PhxStatus = 5;
/// Content or a scenario has errors.
pub const PHX_ERROR_CONTENT: PhxStatus = 6;
/// An order is not accepted.
pub const PHX_ERROR_ORDER: PhxStatus = 7;
/// A save or a recording cannot be read, written or used.
pub const PHX_ERROR_FILE: PhxStatus = 8;
/// A replay or a twin has come to another state.
pub const PHX_ERROR_DESYNC: PhxStatus = 9;
/// The simulation has refused, or has stopped until it is restored or loaded.
pub const PHX_ERROR_SIMULATION: PhxStatus = 10;
/// A fault in the library itself.
pub const PHX_ERROR_PANIC: PhxStatus = 11;
/// The library was built without the feature.
pub const PHX_ERROR_UNSUPPORTED: PhxStatus = 12;
/// A match between machines cannot start, or has ended for this one.
#[cfg_attr(not(feature = "lockstep"), allow(dead_code, reason = "the header has it"))]
pub const PHX_ERROR_NETWORK: PhxStatus = 13;
/// There is no device that can draw, or it has failed.
#[cfg_attr(not(feature = "renderer"), allow(dead_code, reason = "the header has it"))]
pub const PHX_ERROR_RENDER: PhxStatus = 14;

thread_local! {
    static LAST_ERROR: RefCell<(PhxStatus, CString)> = RefCell::default();
}

/// The `PHX_ABI_VERSION` that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn phx_abi_version() -> u32 {
    PHX_ABI_VERSION
}

/// The message of this thread's latest error. It lasts until the next one, and is never null.
#[unsafe(no_mangle)]
pub extern "C" fn phx_last_error() -> PhxText {
    let message = LAST_ERROR.try_with(|message| PhxText::of(&message.borrow().1));
    message.unwrap_or(PhxText::of(c""))
}

/// The message of this thread's latest error, if that had a status.
pub(crate) fn last_error_with(status: PhxStatus) -> Option<String> {
    LAST_ERROR.with_borrow(|(last, message)| {
        (*last == status).then(|| message.to_string_lossy().into_owned())
    })
}

/// It is boxed, so that success is returned in a register.
pub(crate) struct Failure(Box<(PhxStatus, String)>);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub(crate) fn new(status: PhxStatus, message: impl Display) -> Self {
        Self(Box::new((status, message.to_string())))
    }

    /// Says what the failure is about.
    pub(crate) fn about(self, subject: impl Display) -> Self {
        Self::new(self.0.0, format_args!("{subject}: {}", self.0.1))
    }

    pub(crate) fn argument(message: impl Display) -> Self {
        Self::new(PHX_ERROR_ARGUMENT, message)
    }

    pub(crate) fn not_found(what: impl Display) -> Self {
        Self::new(PHX_ERROR_NOT_FOUND, format_args!("there is no {what}"))
    }

    #[cold]
    fn keep(self) -> PhxStatus {
        let (status, message) = *self.0;
        // A thread that is ending has nowhere to keep it.
        LAST_ERROR.try_with(|last| last.replace((status, c_string(&message)))).ok();
        status
    }

    fn of_panic(panic: &(dyn Any + Send)) -> Self {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        Self::new(PHX_ERROR_PANIC, text.or(panic.downcast_ref().copied()).unwrap_or("a panic"))
    }
}

/// Runs the body of an exported function in the standard floating-point mode, and catches panics.
#[inline]
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> PhxStatus {
    match shielded(body) {
        Ok(Ok(())) => PHX_OK,
        Ok(Err(failure)) => failure.keep(),
        Err(panic) => Failure::of_panic(&*panic).keep(),
    }
}

#[inline]
pub(crate) fn shielded<T>(body: impl FnOnce() -> T) -> std::thread::Result<T> {
    #[inline(never)]
    fn apart<T>(body: impl FnOnce() -> T) -> std::thread::Result<T> {
        catch_unwind(AssertUnwindSafe(body))
    }
    let _mode = StandardMode::enter();
    apart(body)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Content(_) => PHX_ERROR_CONTENT,
            Error::Invalid(_) => PHX_ERROR_ARGUMENT,
            _ => PHX_ERROR_SIMULATION,
        };
        Self::new(status, error)
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::new(PHX_ERROR_CONTENT, diagnostics)
    }
}

impl From<OrderError> for Failure {
    fn from(error: OrderError) -> Self {
        Self::new(PHX_ERROR_ORDER, error)
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Self {
        match error {
            SaveError::Simulation(error) => error.into(),
            SaveError::Desync { .. } => Self::new(PHX_ERROR_DESYNC, error),
            _ => Self::new(PHX_ERROR_FILE, error),
        }
    }
}

impl From<VerifyError> for Failure {
    fn from(error: VerifyError) -> Self {
        match error {
            VerifyError::Simulation(error) => error.into(),
            VerifyError::Inert(_) => Self::new(
                PHX_ERROR_CONTENT,
                format_args!("{error}; `PhxSettings.allow_inert` accepts that"),
            ),
            _ => Self::new(PHX_ERROR_DESYNC, error),
        }
    }
}
