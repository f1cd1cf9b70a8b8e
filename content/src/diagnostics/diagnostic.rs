//! An error or a warning, with its place.

use std::cmp::Ordering;
use std::fmt;
use std::path::Path;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::problem::{Problem, Severity};
use super::source::Location;
use super::{paths, render};

/// An error or a warning. They are ordered by file, then line.
///
/// ```
/// use phalanx_content::Diagnostic;
///
/// let error = Diagnostic::error("the file is empty").in_file("units.ini").help("add an object");
/// assert_eq!(error.location().unwrap().file(), "units.ini");
/// assert!(error.to_string().contains("add an object"));
/// ```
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

    /// Adds advice on a path that could not be opened, if it is in a form that only Windows has.
    #[must_use]
    pub fn help_with_path(self, path: &Path) -> Self {
        paths::advice(path).into_iter().fold(self, Self::help)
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
        self.problem.severity()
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
        self.problem.message()
    }

    /// What [`help`](Self::help) added.
    pub fn advice(&self) -> Option<&str> {
        self.help.as_deref()
    }

    pub(super) fn render(&self, color: bool) -> String {
        render::render(&self.problem, self.location(), self.advice(), color)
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

impl Problem {
    /// Gives the problem its place.
    pub fn at(self, location: Location) -> Diagnostic {
        Diagnostic::from(self).at(location)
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
        f.write_str(&self.render(false))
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
