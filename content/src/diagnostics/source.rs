//! Files in memory, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A decoded file. The size limit keeps its offsets within a `u32`.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

/// A place in a file. It keeps the file's text alive, so it can be shown at any later time.
#[derive(Clone)]
pub struct Location {
    source: Arc<Source>,
    line: u32,
    start: u32,
    end: u32,
}

impl Location {
    pub(crate) fn new(source: &Arc<Source>, line: u32, span: Range<usize>) -> Self {
        Self { source: Arc::clone(source), line, start: span.start as u32, end: span.end as u32 }
    }

    pub(crate) fn whole_file(name: String) -> Self {
        Self::new(&Arc::new(Source { name, text: String::new() }), 0, 0..0)
    }

    /// The path, as the user gave it.
    pub fn file(&self) -> &str {
        &self.source.name
    }

    /// The line, counted from 1. It is 0 for a file or folder as a whole.
    pub fn line(&self) -> u32 {
        self.line
    }

    pub(crate) fn source(&self) -> &Arc<Source> {
        &self.source
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn text(&self) -> &str {
        &self.source.text[self.span()]
    }

    /// Shrinks to the first mention of `word`, which in a wrapped list may be on a later line.
    pub(crate) fn narrow(&mut self, word: &str) {
        // A line of very many bad words must not be searched to its end for each.
        const REACH: usize = 4096;
        let text = &self.text()[..self.text().floor_char_boundary(REACH)];
        let in_word = |character: char| character.is_alphanumeric() || character == '_';
        let stands_alone = |&at: &usize| {
            !text[..at].ends_with(in_word) && !text[at + word.len()..].starts_with(in_word)
        };
        if let Some(at) = text.match_indices(word).map(|(at, _)| at).find(stands_alone) {
            self.line += text[..at].matches('\n').count() as u32;
            self.start += at as u32;
            self.end = self.start + word.len() as u32;
        }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(self.file()),
            line => write!(f, "{}:{line}", self.file()),
        }
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
