//! Gathers every diagnostic of a run.

use std::collections::BTreeSet;
use std::fmt;

use super::diagnostic::Diagnostic;
use super::problem::Severity;

/// Every problem of a run, each once, by file and then line. It serializes as a list.
///
/// ```
/// use phalanx_content::{Diagnostics, Dialect, Layer, Library};
///
/// let layer = Layer::memory("pack", [("a.ini", "Objcet Cart\n  Wheels = 4\nEnd")]);
/// let mut diagnostics = Diagnostics::default();
/// Library::load(&[layer], &Dialect::new(), &mut diagnostics);
/// assert_eq!((diagnostics.errors(), diagnostics.warnings()), (0, 1));
/// assert!(diagnostics.render(false).contains("did you mean `Object`?"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(transparent)]
pub struct Diagnostics(BTreeSet<Diagnostic>);

impl Diagnostics {
    /// Adds one, unless it is already there: an inherited line is read once for each child.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.insert(diagnostic);
    }

    /// All of them, by file and then line.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Diagnostic> + Clone {
        self.0.iter()
    }

    /// Counts the errors.
    pub fn errors(&self) -> usize {
        self.iter().filter(|each| each.severity() == Severity::Error).count()
    }

    /// Counts the warnings.
    pub fn warnings(&self) -> usize {
        self.0.len() - self.errors()
    }

    /// Whether there is neither an error nor a warning.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Shows each with its source line, as a compiler would. Control characters in the user's text
    /// are replaced, so the result is safe to print.
    pub fn render(&self, color: bool) -> String {
        let rendered: Vec<_> = self.iter().map(|each| each.render(color) + "\n").collect();
        rendered.join("\n")
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(BTreeSet::from([diagnostic]))
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.0.extend(diagnostics);
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::collections::btree_set::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostics {}
