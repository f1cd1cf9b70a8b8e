//! Errors and warnings, and the places in files that they point at.

mod collection;
mod diagnostic;
mod paths;
mod problem;
mod render;
mod source;
mod suggest;

pub use collection::Diagnostics;
pub use diagnostic::Diagnostic;
pub use problem::{Problem, Severity};
pub use source::Location;
pub(crate) use source::Source;
pub use suggest::{SuggestionLimit, is_one_typo_from};
