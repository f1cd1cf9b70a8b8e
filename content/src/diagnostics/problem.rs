//! What is wrong, apart from where.

use std::fmt;

use super::suggest;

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
///
/// ```
/// use phalanx_content::Problem;
///
/// let problem = Problem::warning("unknown color `gren`").suggest("gren", ["red", "green"]);
/// assert_eq!(problem.message(), "unknown color `gren`; did you mean `green`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    severity: Severity,
    message: String,
    /// The word to underline.
    pub(super) culprit: Option<Box<str>>,
    pub(super) is_ambiguous: bool,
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
