//! Text to entries.
//!
//! Whether a line opens a block is decided by its key and the block it is in, never by `=` or by
//! indentation. Only `recovery` looks at those, and only where the original would have refused the
//! file.

mod line;
mod parser;
mod recovery;
mod scope;

pub(crate) use parser::parse;
