//! A whole file as text, for readers of formats other than INI.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::diagnostics::{Diagnostic, Location, Source};
use crate::limits;

/// A descriptor file or a script, decoded. It is cheap to clone.
#[derive(Clone)]
pub struct Document {
    source: Arc<Source>,
    /// The offset at which each line starts.
    lines: Arc<[usize]>,
}

impl Document {
    pub(crate) fn new(source: Arc<Source>) -> Result<Self, Diagnostic> {
        if source.text.len() > limits::DESCRIPTOR_BYTES {
            let most = limits::DESCRIPTOR_BYTES >> 20;
            let error = Diagnostic::error(format!("the file is over the limit of {most} MiB"));
            return Err(error.in_file(source.name.clone()));
        }
        Ok(Self::of_any_size(source))
    }

    pub(crate) fn of_any_size(source: Arc<Source>) -> Self {
        let breaks = memchr::memchr_iter(b'\n', source.text.as_bytes()).map(|at| at + 1);
        Self { lines: [0].into_iter().chain(breaks).collect(), source }
    }

    pub(crate) fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// The path, as the user gave it.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The place of some bytes, or of the nearest that there are.
    pub fn locate(&self, span: Range<usize>) -> Location {
        let start = self.text().floor_char_boundary(span.start);
        let end = self.text().ceil_char_boundary(span.end.clamp(start, self.text().len()));
        let line = self.lines.partition_point(|&first| first <= start);
        Location::new(&self.source, line as u32, start..end)
    }

    /// The place of a line, counted from 1.
    pub fn line(&self, line: usize) -> Location {
        let index = line.clamp(1, self.lines.len()) - 1;
        let end = self.lines.get(index + 1).map_or(self.text().len(), |next| next - 1);
        let text = &self.text().as_bytes()[self.lines[index]..end];
        let indent = text.iter().take(200).take_while(|byte| byte.is_ascii_whitespace()).count();
        self.locate(self.lines[index] + indent..end)
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
