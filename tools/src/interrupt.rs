//! Ctrl-C. The first one lets a command end its tick and finish its files. A second stops it at once.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "it changes no result")]

use std::process::{self, ExitCode};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

use crate::console;

const STATUS: u8 = 130;
/// `timeout` and some shells deliver one interrupt twice: to the process, and to its group.
const ECHO: Duration = Duration::from_millis(20);

/// Whether a command has something to finish.
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);

/// From now on the command must ask [`is_requested`] between its ticks.
pub(crate) fn defer() {
    static HANDLER: Once = Once::new();
    IS_DEFERRED.store(true, SeqCst);
    HANDLER.call_once(|| {
        let mut first = Instant::now();
        let handler = move || {
            if IS_DEFERRED.load(SeqCst) && !IS_REQUESTED.swap(true, SeqCst) {
                first = Instant::now();
                console::note("finishing this tick and the files; Ctrl-C again stops at once");
            } else if first.elapsed() > ECHO {
                process::exit(STATUS.into());
            }
        };
        // This fails if the game has a handler of its own, or if the shell said to ignore Ctrl-C.
        ctrlc::try_set_handler(handler).ok();
    });
}

pub(crate) fn is_requested() -> bool {
    IS_REQUESTED.load(SeqCst)
}

/// The command is over. Gives its exit status if it was interrupted.
pub(crate) fn end() -> Option<ExitCode> {
    IS_DEFERRED.store(false, SeqCst);
    IS_REQUESTED.swap(false, SeqCst).then_some(STATUS.into())
}
