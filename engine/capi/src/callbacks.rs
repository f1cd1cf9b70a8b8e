//! What follows each call of the game's code.

use std::fmt::Display;
use std::panic::resume_unwind;

use crate::boundary::{Failure, PHX_ERROR_SIMULATION, PhxStatus, guard, last_error_with};
use crate::float_mode::StandardMode;
use crate::text::PhxText;

/// Makes a message this thread's latest error, and gives `PHX_ERROR_SIMULATION`. A callback that
/// returns that has the message in the error that stops the simulation.
///
/// # Safety
/// `message` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_fail(message: PhxText) -> PhxStatus {
    // SAFETY: by the contract.
    guard(|| Err(Failure::new(PHX_ERROR_SIMULATION, unsafe { message.required("message") }?)))
}

/// Stops the simulation unless a callback has returned 0.
#[inline]
pub(crate) fn check(code: i32) {
    StandardMode::reassert();
    if code != 0 {
        stop(complaint(code));
    }
}

/// A callback that passes a status on most likely has it from its last call of the library.
#[cold]
pub(crate) fn complaint(code: i32) -> String {
    let cause = last_error_with(code).map(|message| format!(": {message}"));
    format!("its hook returned {code}{}", cause.unwrap_or_default())
}

/// The engine turns this into an error. Unlike a panic, it prints nothing.
#[cold]
pub(crate) fn stop(reason: impl Display) -> ! {
    resume_unwind(Box::new(reason.to_string()))
}

/// Stops the simulation if the game's code has left what cannot be state.
#[inline]
pub(crate) fn accept<T>(outcome: Result<T, impl Display>) -> T {
    outcome.unwrap_or_else(|fault| stop(format_args!("its hook left {fault}")))
}
