//! Rewrites a script, keeping every line on its number.
//!
//! Some of Lua's instructions give results that differ between machines, or take time without
//! bound, and none can be intercepted for plain values. The source calls a [`Helper`] instead.

mod edits;
mod parser;
mod tokens;

use self::edits::Edits;
use self::tokens::{Kind, Token};
use crate::fuel::{self, Strings};

/// A function that rewritten source calls.
#[derive(Clone, Copy)]
pub(crate) enum Helper {
    /// Replaces `^`, whose last bit varies with the C library.
    Power,
    /// Replaces `#`, which varies with addresses if a list has holes.
    Length,
    /// Replaces `..`, which copies any number of bytes and shows the sign of a NaN.
    Join,
    /// Around a value that may be a costly string, where Lua would compare it.
    Compared,
    /// Around a list of any number of values.
    Passed,
    /// Beside what takes much memory at once.
    Allocated,
}

impl Helper {
    const ALL: [Self; 6] =
        [Self::Power, Self::Length, Self::Join, Self::Compared, Self::Passed, Self::Allocated];
}

/// Rewrites source that Lua has accepted. The result is a chunk that takes the helpers and returns
/// a function, which runs the file with the globals that it is given.
pub(crate) fn rewrite(source: &str, strings: Strings) -> String {
    let tokens = tokens::split(source);
    let mut edits = Edits::new(&tokens);
    parser::walk(&tokens, strings, &mut edits);
    let helpers = Helper::ALL.map(|helper| edits.name(helper)).join(", ");
    format!("local {helpers} = ... return function(_ENV, ...) {} end", edits.apply())
}

/// How a call of this script must start.
pub(crate) fn strings_in(source: &str) -> Strings {
    let is_costly = tokens::split(source).iter().any(may_be_costly);
    if is_costly { Strings::Costly } else { Strings::Cheap }
}

/// An escape by number may stand for a zero byte.
fn may_be_costly(token: &Token<'_>) -> bool {
    let has_zero = || ["\\0", "\\x00", "\\u{0"].iter().any(|escape| token.text.contains(escape));
    token.kind == Kind::String && (fuel::is_costly(token.text.as_bytes()) || has_zero())
}
