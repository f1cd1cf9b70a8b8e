//! Turns an error of the `ron` crate into a diagnostic.

use std::sync::Arc;

use ron::error::{Error, Position, SpannedError};

use crate::diagnostics::{Diagnostic, Location, Source};

pub(crate) const BACKSLASHES: &str =
    "in RON a `\\` starts an escape, so write `/` between the parts of a path";

pub(crate) fn explain(error: &SpannedError, source: &Arc<Source>) -> Diagnostic {
    let unknown = |what: &str, found: &str, expected: &[&str]| {
        Diagnostic::error(format!("unknown {what} `{found}`"))
            .suggest(found, expected)
            .help(format!("expected one of: {}", expected.join(", ")))
    };
    // A span over several lines starts at the last good token, and the trouble is at its end.
    let (start, end) = (error.span.start, error.span.end);
    let start = if start.line == end.line && start.col <= end.col { start } else { end };
    let span = offset(&source.text, start)..offset(&source.text, end);
    let diagnostic = match &error.code {
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, outer } => {
            unknown(&outer.as_deref().unwrap_or("variant").to_lowercase(), found, expected)
        }
        Error::MissingStructField { field, .. } => {
            Diagnostic::error(format!("missing field `{field}`"))
        }
        other => {
            let mut message = other.to_string();
            message.get_mut(..1).map(str::make_ascii_lowercase);
            let error = Diagnostic::error(message);
            // One before a closing quote lets the string run on, so it may be on an earlier line.
            if source.text[..span.end].contains('\\') { error.help(BACKSLASHES) } else { error }
        }
    };
    diagnostic.at(Location::new(source, start.line as u32, span))
}

fn offset(text: &str, Position { line, col }: Position) -> usize {
    let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    line_start + text[line_start..].chars().take(col - 1).map(char::len_utf8).sum::<usize>()
}
