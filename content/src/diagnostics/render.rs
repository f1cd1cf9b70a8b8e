//! Draws a diagnostic for a terminal.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::problem::{Problem, Severity};
use super::source::Location;

/// Bytes of a source line shown on either side of the start of a problem.
const CONTEXT: usize = 240;

/// Characters of a message shown. One that quotes a binary file can be very long.
const MESSAGE: usize = 1000;

pub(super) fn render(
    problem: &Problem,
    location: Option<&Location>,
    advice: Option<&str>,
    color: bool,
) -> String {
    let level = match problem.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
    };
    let mut group = Group::with_title(level.primary_title(printable(problem.message())));
    if let Some(location) = location {
        let path = printable(location.file());
        group = match location.line() {
            0 => group.element(Origin::path(path)),
            line => {
                let (text, span) = excerpt(location);
                let snippet = Snippet::source(text).path(path).line_start(line as usize);
                group.element(snippet.annotation(AnnotationKind::Primary.span(span)))
            }
        };
    }
    if let Some(advice) = advice {
        group = group.element(Level::HELP.message(printable(advice)));
    }
    let renderer = if color { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group])
}

/// The line on which a location starts, and the part of it to underline.
fn excerpt(location: &Location) -> (String, Range<usize>) {
    let text = &location.source().text;
    let Range { start, end } = location.span();
    let before = &text[text.ceil_char_boundary(start.saturating_sub(CONTEXT))..start];
    let before = before.rsplit('\n').next().unwrap_or_default();
    let rest = &text[start..text.floor_char_boundary(start + CONTEXT)];
    let rest = rest.lines().next().unwrap_or_default().trim_end();
    let (marked, after) = rest.split_at(rest.len().min(end - start));

    let [before, marked, after] = [before, marked, after].map(printable);
    let span = before.len()..before.len() + marked.len();
    (before + &marked + &after, span)
}

/// Replaces whatever could move the cursor, start an escape sequence or reorder the text.
fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        '\t' | '\r' | '\n' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().take(MESSAGE).map(harmless).collect()
}
