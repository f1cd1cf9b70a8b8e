//! Files as text, and their lines as keys and words.

mod decode;
mod document;
mod entry;
mod file;
pub(crate) mod leftover;
pub(crate) mod number;
mod stored;
mod words;

pub use document::Document;
pub use entry::Entry;
pub(crate) use entry::Spelling;
pub(crate) use file::{decode_source, open_source, read_source};
pub use stored::StoredFile;
pub(crate) use stored::normalize;
pub use words::Words;
pub(crate) use words::is_separator;
