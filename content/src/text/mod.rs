//! Files as text, and their lines as keys and words.

mod decode;
mod document;
mod entry;
mod file;
pub(crate) mod leftover;
pub(crate) mod number;
mod words;

pub use document::Document;
pub use entry::Entry;
pub(crate) use entry::Spelling;
pub(crate) use file::{decode_source, open_source};
pub use words::Words;
pub(crate) use words::is_separator;
