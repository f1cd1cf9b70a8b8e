//! One line of a definition, with the lines inside it if it opens a block.

use std::fmt;
use std::sync::Arc;

use super::words::Words;
use crate::diagnostics::Location;

/// A key and its value. It points into its file's text and shares its children, so it is cheap to
/// clone.
///
/// ```
/// use phalanx_content::{Dialect, Layer, Library};
///
/// let layer = Layer::memory("pack", [("a.ini", "Object Cart\n  Wheels = 4 OAK ; or ash\nEnd")]);
/// let library = Library::load(&[layer], &Dialect::new(), &mut Default::default());
/// let wheels = &library.templates()[0].entries()[0];
/// assert_eq!((wheels.key(), wheels.text()), ("Wheels", "4 OAK"));
/// assert_eq!(wheels.location().to_string(), "pack/a.ini:2");
/// ```
#[derive(Clone)]
pub struct Entry {
    /// From the start of the key to the end of the value.
    location: Location,
    key: Spelling,
    /// The line on which the enclosing definition starts.
    definition: u32,
    children: Option<Arc<[Entry]>>,
}

/// The key of an entry, which is not always the word in the file.
#[derive(Clone)]
pub(crate) enum Spelling {
    Written {
        length: u32,
    },
    /// Another key, which the dialect reads the written one as.
    Renamed(Arc<String>),
    /// The whole line as INI would have it, for an entry from a descriptor. The pointer is thin,
    /// to keep all other entries small.
    Translated(Arc<String>),
}

impl Entry {
    pub(crate) fn new(
        location: Location,
        key: Spelling,
        definition: u32,
        children: Option<Arc<[Entry]>>,
    ) -> Self {
        Self { location, key, definition, children }
    }

    /// The first word of the line.
    pub fn key(&self) -> &str {
        match &self.key {
            Spelling::Written { length } => &self.location.text()[..*length as usize],
            Spelling::Translated(line) => Words::new(line).next().unwrap_or_default(),
            Spelling::Renamed(key) => key,
        }
    }

    /// The words after the key.
    pub fn words(&self) -> Words<'_> {
        let mut words = Words::new(match &self.key {
            Spelling::Translated(line) => line,
            _ => self.location.text(),
        });
        words.next();
        words
    }

    /// The value as written, without the `=` before it or a comment after it.
    pub fn text(&self) -> &str {
        self.words().rest()
    }

    /// Where it is written.
    pub fn location(&self) -> Location {
        self.location.clone()
    }

    /// The entries inside, if it is a block.
    pub fn children(&self) -> Option<&[Entry]> {
        self.children.as_deref()
    }

    pub(crate) fn is_from_descriptor(&self) -> bool {
        matches!(self.key, Spelling::Translated(_))
    }

    pub(crate) fn renamed(self, key: &str) -> Self {
        Self { key: Spelling::Renamed(Arc::new(key.to_owned())), ..self }
    }

    /// The same opening line around other entries.
    pub(crate) fn with_children(&self, children: impl Iterator<Item = Entry>) -> Self {
        Self::new(self.location(), self.key.clone(), self.definition, Some(children.collect()))
    }

    /// Whether both were written in one definition, and so neither patches the other.
    pub(crate) fn is_beside(&self, other: &Self) -> bool {
        self.definition == other.definition
            && Arc::ptr_eq(self.location.source(), other.location.source())
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.key(), self.text())?;
        self.children().map_or(Ok(()), |children| children.fmt(f))
    }
}
