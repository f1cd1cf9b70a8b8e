//! The lines of the module being installed, for problems that no single value shows.

use phalanx_content::{Diagnostic, Entry};
use phalanx_core::prelude::*;

/// The line that gave a key its value.
pub(crate) fn last<'s>(key: &str, setup: &'s Setup<'_>) -> Option<&'s Entry> {
    setup.modules().last()?.source()?.entries().iter().rfind(|entry| entry.key() == key)
}

/// Warns at the line of a key, or at the head of the template if the key has its default.
pub(crate) fn warn_at(key: &str, message: impl Into<String>, setup: &mut Setup<'_>) {
    let place = last(key, setup).map(Entry::location);
    setup.diagnose(place.into_iter().fold(Diagnostic::warning(message), Diagnostic::at));
}
