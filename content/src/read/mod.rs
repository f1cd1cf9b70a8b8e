//! Entries to typed values.

mod field;
mod key;
mod number;
mod params;
mod reader;

pub use field::{Field, OptionalField};
pub use key::Key;
pub use params::Params;
pub use reader::Reader;
