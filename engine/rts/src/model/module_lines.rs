//! The lines of the module being installed, for problems that no single value shows.

use phalanx_content::{Diagnostic, Entry};
use phalanx_core::prelude::*;

/// The line that gave a key its value.
pub(crate) fn last<'s>(key: &str, setup: &'s Setup<'_>) -> Option<&'s Entry> {
    setup.modules().last()?.source()?.entries().iter().rfind(|entry| entry.key() == key)
}

/// Warns if the module lacks a key without which it does nothing.
pub(crate) fn require(key: &str, setup: &mut Setup<'_>) {
    let source = setup.modules().last().and_then(|module| module.source());
    if let Some(source) = source.filter(|_| last(key, setup).is_none()) {
        let message = format!("`{}` does nothing without a `{key}`", source.class());
        setup.diagnose(Diagnostic::warning(message).at(source.location().clone()));
    }
}

/// Warns at the line of a key, or at the head of the template if the key has its default.
pub(crate) fn warn_at(key: &str, message: impl Into<String>, setup: &mut Setup<'_>) {
    let place = last(key, setup).map(Entry::location);
    setup.diagnose(place.into_iter().fold(Diagnostic::warning(message), Diagnostic::at));
}
