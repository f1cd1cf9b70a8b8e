//! Text to entries.
//!
//! Whether a line opens a block is decided by its key and the block it is in, never by `=` or by
//! indentation. Those serve only to make sense of a file that is malformed.

mod line;
mod parser;
mod recovery;
mod scope;

pub(crate) use parser::parse;
