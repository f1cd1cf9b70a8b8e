//! Descriptors: objects, their components and their children, written in RON, JSON or XML.
//!
//! A [`Format`] turns a file such as `fireball.desc.ron` into a tree of [`Node`]s. The tree is then
//! translated into the entries that INI would give, so layers, inheritance, classes and diagnostics
//! are the same for both.

mod json;
pub(crate) mod ron_tree;
mod translation;
mod xml;

use std::sync::Arc;

use crate::source::Source;
use crate::{Diagnostic, Diagnostics, Dialect, Document, Entry, Location, limits};

/// Reads one kind of file. Add one with [`Dialect::format`].
pub type Format = fn(&Document) -> Result<Node, Diagnostic>;

pub(crate) const FORMATS: [(&str, Format); 3] =
    [("ron", ron_tree::read), ("json", json::read), ("xml", xml::read)];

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

/// Keeps a [`Format`] within the [`limits`] on descriptors.
#[derive(Debug, Default)]
pub struct Allowance {
    values: usize,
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

pub(crate) fn read(
    source: Arc<Source>,
    format: Option<Format>,
    dialect: &Dialect,
) -> Result<(Vec<Entry>, Diagnostics), Diagnostic> {
    let document = Document::new(source)?;
    let format = format.ok_or_else(|| {
        Diagnostic::error("this program cannot read descriptors in Lua")
            .in_file(document.name())
            .help("a game adds that with `phalanx::script::register`")
    })?;
    let file = document.name().rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = file.rsplitn(3, '.').last().unwrap_or_default();
    Ok(translation::translate(&format(&document)?, stem, dialect))
}
