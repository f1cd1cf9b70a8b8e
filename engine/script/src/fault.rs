//! Why a call has failed, and where.

use mlua::Error;
use phalanx_content::{Diagnostic, Document};

/// What Lua calls the script in messages. A path would be cut short.
pub(crate) const SCRIPT: &str = "script";
pub(crate) const PRELUDE: &str = "prelude";

pub(crate) struct Fault {
    pub(crate) line: u32,
    pub(crate) message: String,
    /// How many instructions the call had used.
    pub(crate) spent: u64,
    pub(crate) is_out_of_fuel: bool,
}

impl Fault {
    pub(crate) fn diagnose(self, script: &Document) -> Diagnostic {
        Diagnostic::error(self.message).at(script.line(self.line as usize))
    }
}

/// The script's line, if the message has one, and the message without it.
pub(crate) fn describe(error: &Error) -> (Option<u32>, String) {
    let message = match error {
        Error::CallbackError { cause, .. } | Error::BadArgument { cause, .. } => {
            return describe(cause);
        }
        Error::SyntaxError { message, .. } | Error::RuntimeError(message) => {
            message.rsplit_once("\nstack traceback:").map_or(&**message, |(message, _)| message)
        }
        other => return (None, other.to_string()),
    };
    let (line, cause) = match split_place(message, SCRIPT) {
        Some((line, cause)) => (Some(line), cause),
        None => (None, split_place(message, PRELUDE).map_or(message, |(_, cause)| cause)),
    };
    (line, cause[..cause.floor_char_boundary(1000)].to_owned())
}

/// Splits `chunk:12: cause`.
fn split_place<'t>(text: &'t str, chunk: &str) -> Option<(u32, &'t str)> {
    let (line, cause) = text.strip_prefix(chunk)?.strip_prefix(':')?.split_once(':')?;
    Some((line.parse().ok()?, cause.trim_start()))
}
