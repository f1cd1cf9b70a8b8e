//! Where warnings go.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::object::Warning;

/// One bad script can fail on every object that has it.
const MOST_WRITTEN: u64 = 50;

pub(crate) type WarningHandler = Arc<dyn Fn(&Warning) + Send + Sync>;

/// The handler of a game that has set none.
pub(crate) fn warn_on_standard_error() -> WarningHandler {
    let seen = AtomicU64::new(0);
    Arc::new(move |warning| {
        let line = match seen.fetch_add(1, Ordering::Relaxed) {
            // A script chooses its own message, which must not steer the terminal.
            0..MOST_WRITTEN => warning.to_string().replace(char::is_control, " "),
            MOST_WRITTEN => "further warnings are left out".to_owned(),
            _ => return,
        };
        // If standard error cannot be written, there is nowhere left to say so.
        writeln!(io::stderr(), "phalanx: warning: {line}").ok();
    })
}
