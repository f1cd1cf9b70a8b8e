//! Errors and warnings, and the collection that gathers every one of a run.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{Location, render, suggest};

/// Whether content can still be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// It cannot.
    Error,
    /// It can, but probably does not do what its author meant.
    Warning,
}

/// Something wrong that has no place yet. A [`Reader`](crate::Reader) gives it one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    severity: Severity,
    message: String,
    /// The word to underline.
    culprit: Option<Box<str>>,
    is_ambiguous: bool,
}

impl Problem {
    /// A problem that makes the content unusable.
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            culprit: None,
            is_ambiguous: false,
        }
    }

    /// A problem that loading can go on from.
    pub fn warning(message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// A warning that a number may have been read as another than its author meant. A program
    /// that shows only some warnings should show all of these.
    pub fn ambiguous(message: impl Into<String>) -> Self {
        Self { is_ambiguous: true, ..Self::warning(message) }
    }

    /// Adds "did you mean" to the message if a candidate is close to `wrong`, and points at it.
    #[must_use]
    pub fn suggest(
        mut self,
        wrong: &str,
        candidates: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        if let Some(name) = suggest::closest(wrong, candidates) {
            self.message += &format!("; did you mean `{name}`?");
        }
        self.about(wrong)
    }

    /// Points at one word of the line instead of all of it.
    #[must_use]
    pub fn about(mut self, word: &str) -> Self {
        self.culprit = (!word.is_empty()).then(|| word.into());
        self
    }

    /// Gives the problem its place.
    pub fn at(self, location: Location) -> Diagnostic {
        Diagnostic::from(self).at(location)
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// What is wrong, with the suggestion if there is one.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}

/// An error or a warning. They are ordered by file, then line.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    problem: Problem,
    location: Option<Location>,
    help: Option<Box<str>>,
}

impl Diagnostic {
    /// A problem that makes the content unusable.
    pub fn error(message: impl Into<String>) -> Self {
        Problem::error(message).into()
    }

    /// A problem that loading can go on from.
    pub fn warning(message: impl Into<String>) -> Self {
        Problem::warning(message).into()
    }

    /// Says where it is.
    #[must_use]
    pub fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }.narrowed()
    }

    /// Says that it concerns a whole file or folder.
    #[must_use]
    pub fn in_file(self, path: impl Into<String>) -> Self {
        self.at(Location::whole_file(path.into()))
    }

    /// Adds advice, shown under the source line.
    #[must_use]
    pub fn help(self, text: impl Into<String>) -> Self {
        Self { help: Some(text.into().into()), ..self }
    }

    /// Adds "did you mean" to the message if a candidate is close to `wrong`, and points at it.
    #[must_use]
    pub fn suggest(
        self,
        wrong: &str,
        candidates: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        Self { problem: self.problem.suggest(wrong, candidates), ..self }.narrowed()
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.problem.severity
    }

    /// Whether it is [a warning that should never be hidden](Problem::ambiguous).
    pub fn is_ambiguous(&self) -> bool {
        self.problem.is_ambiguous
    }

    /// Where it is, if anywhere.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// What is wrong, with the suggestion if there is one.
    pub fn message(&self) -> &str {
        &self.problem.message
    }

    /// What [`help`](Self::help) added.
    pub fn advice(&self) -> Option<&str> {
        self.help.as_deref()
    }

    fn narrowed(mut self) -> Self {
        if let (Some(location), Some(word)) = (&mut self.location, &self.problem.culprit) {
            location.narrow(word);
        }
        self
    }

    fn identity(&self) -> (Option<(&str, u32)>, Severity, &str) {
        (self.location().map(|at| (at.file(), at.line())), self.severity(), self.message())
    }
}

impl From<Problem> for Diagnostic {
    fn from(problem: Problem) -> Self {
        Self { problem, location: None, help: None }
    }
}

impl Ord for Diagnostic {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Diagnostic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Diagnostic {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Diagnostic {}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render::render(self, false))
    }
}

impl std::error::Error for Diagnostic {}

impl Serialize for Diagnostic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let line = self.location().map(Location::line).filter(|&line| line > 0);
        let mut object = serializer.serialize_struct("Diagnostic", 4)?;
        object.serialize_field("severity", &self.severity())?;
        object.serialize_field("file", &self.location().map(Location::file))?;
        object.serialize_field("line", &line)?;
        object.serialize_field("message", self.message())?;
        object.end()
    }
}

/// Every problem of a run, each once, by file and then line. It serializes as a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(transparent)]
pub struct Diagnostics(BTreeSet<Diagnostic>);

impl Diagnostics {
    /// Adds one, unless it is already there: an inherited line is read once for each heir.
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
        let rendered: Vec<_> = self.iter().map(|each| render::render(each, color) + "\n").collect();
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
