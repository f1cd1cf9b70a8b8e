//! Descriptors: objects, their components and their children, written in RON, JSON or XML.
//!
//! A [`Format`] turns a file such as `fireball.desc.ron` into a tree of [`Node`]s. The tree is then
//! translated into the entries that INI would give, so layers, inheritance, classes and diagnostics
//! are the same for both.

mod json;
pub(crate) mod ron_error;
pub(crate) mod ron_tree;
mod tree;
mod xml;

pub use self::tree::{Allowance, Form, Node};
use crate::diagnostics::Diagnostic;
use crate::text::Document;

/// Reads one kind of file. Add one with [`Dialect::format`](crate::Dialect::format).
///
/// ```
/// use phalanx_content::descriptor::{Form, Node};
/// use phalanx_content::{Diagnostic, Dialect, Document, Layer, Library};
///
/// /// Reads lines of `key: value`.
/// fn pairs(document: &Document) -> Result<Node, Diagnostic> {
///     let fields = (1..).zip(document.text().lines()).filter_map(|(number, line)| {
///         let (key, value) = line.split_once(": ")?;
///         let form = Form::Text(value.to_owned());
///         Some((key.to_owned(), Node { location: document.line(number), form }))
///     });
///     Ok(Node { location: document.line(1), form: Form::Record(fields.collect()) })
/// }
///
/// let layer = Layer::memory("pack", [("Cart.desc.txt", "wheels: 4")]);
/// let library = Library::load(&[layer], Dialect::new().format("txt", pairs), &mut Default::default());
/// assert_eq!(library.template("Cart").unwrap().entries()[0].key(), "Wheels");
/// ```
pub type Format = fn(&Document) -> Result<Node, Diagnostic>;

pub(crate) const FORMATS: [(&str, Format); 3] =
    [("ron", ron_tree::read), ("json", json::read), ("xml", xml::read)];
