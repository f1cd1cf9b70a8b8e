//! The tree that every format is read into.

use crate::diagnostics::{Diagnostic, Location};
use crate::limits;

/// A value in a descriptor file.
#[derive(Clone, Debug)]
pub struct Node {
    /// Where its problems are shown.
    pub location: Location,
    /// What it holds.
    pub form: Form,
}

/// What a [`Node`] holds.
#[derive(Clone, Debug)]
pub enum Form {
    /// What INI would have after the `=`. Truth is `Yes` or `No`, and nothing is `None`.
    Text(String),
    /// Values in order.
    List(Vec<Node>),
    /// Keys and their values. The key `Type` gives a component's class.
    Record(Vec<(String, Node)>),
}

/// Keeps a [`Format`](super::Format) within the [`limits`] on descriptors.
#[derive(Debug, Default)]
pub struct Allowance {
    pub(super) values: usize,
    bytes: usize,
}

impl Allowance {
    /// Counts one value, which has so many bytes of text and lies within so many others.
    pub fn spend(&mut self, bytes: usize, depth: usize) -> Result<(), Diagnostic> {
        self.values += 1;
        self.bytes += bytes;
        let (what, limit) = if depth > limits::DESCRIPTOR_NESTING {
            ("levels of nesting", limits::DESCRIPTOR_NESTING)
        } else if self.values > limits::DESCRIPTOR_VALUES {
            ("values", limits::DESCRIPTOR_VALUES)
        } else if self.bytes > limits::DESCRIPTOR_BYTES {
            ("bytes of text", limits::DESCRIPTOR_BYTES)
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(format!("the file has more than the limit of {limit} {what}")))
    }
}
