//! Finds where a value is written in a RON file, which serde does not remember.
//!
//! The text has already been parsed, so it is well formed and no deeper than a scenario's types.

use std::sync::Arc;

use crate::Location;
use crate::source::Source;

/// One step from a value to a value inside it.
#[derive(Clone, Copy)]
pub(super) enum Step {
    Field(&'static str),
    Item(usize),
}

/// A value, and the values between its brackets.
pub(super) struct Outline {
    /// From its field name, if it has one, to its last token.
    location: Location,
    children: Vec<Outline>,
}

impl Outline {
    pub(super) fn of(source: &Arc<Source>) -> Option<Self> {
        Scanner { source, offset: 0, line: 1 }.values().pop()
    }

    /// The place of the value at the end of `path`, or as far along it as the file goes.
    pub(super) fn locate(&self, path: &[Step]) -> Location {
        let child = path.first().and_then(|&step| match step {
            Step::Field(name) => self.children.iter().find(|child| child.name() == Some(name)),
            Step::Item(index) => self.children.get(index),
        });
        child.map_or_else(|| self.location.clone(), |child| child.locate(&path[1..]))
    }

    fn name(&self) -> Option<&str> {
        self.location.text().split(|next: char| !next.is_alphanumeric() && next != '_').next()
    }
}

struct Scanner<'a> {
    source: &'a Arc<Source>,
    offset: usize,
    line: u32,
}

impl<'a> Scanner<'a> {
    /// The values up to the next unmatched closing bracket.
    fn values(&mut self) -> Vec<Outline> {
        let mut values = Vec::new();
        loop {
            self.skip_blanks();
            let (line, start) = (self.line, self.offset);
            let (mut end, mut children) = (start, Vec::new());
            let stop = loop {
                match self.token() {
                    stop @ ("," | ")" | "]" | "") => break stop,
                    "(" | "[" => children = self.values(),
                    _ => {}
                }
                end = self.offset;
            };
            if end > start {
                let location = Location::new(self.source, line, start..end);
                values.push(Outline { location, children });
            }
            if stop != "," {
                return values;
            }
        }
    }

    /// A whole string, one other character, or nothing at the end of the text.
    fn token(&mut self) -> &'a str {
        self.skip_blanks();
        let rest = self.rest();
        let one = || rest.chars().next().map_or(0, char::len_utf8);
        self.take(string_length(rest).unwrap_or_else(one))
    }

    fn skip_blanks(&mut self) {
        loop {
            let rest = self.rest();
            let length = match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
                [b'/', b'*', ..] => block_comment_length(rest),
                _ => rest.len() - rest.trim_start().len(),
            };
            if self.take(length).is_empty() {
                return;
            }
        }
    }

    fn rest(&self) -> &'a str {
        &self.source.text[self.offset..]
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.offset += length;
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count() as u32;
        taken
    }
}

/// The length of the plain or raw string that `text` starts with.
fn string_length(text: &str) -> Option<usize> {
    if let Some(raw) = text.strip_prefix('r') {
        let hashes = raw.len() - raw.trim_start_matches('#').len();
        let inside = raw[hashes..].strip_prefix('"')?;
        let length = inside.find(&format!("\"{}", &raw[..hashes]))?;
        return Some(length + 2 * hashes + 3);
    }
    let mut is_escaped = false;
    let closing = text.strip_prefix('"')?.bytes().position(|byte| {
        let closes = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    Some(closing? + 2)
}

/// Block comments nest.
fn block_comment_length(text: &str) -> usize {
    let (mut depth, mut length) = (0, 0);
    loop {
        (depth, length) = match &text.as_bytes()[length..] {
            [b'/', b'*', ..] => (depth + 1, length + 2),
            [b'*', b'/', ..] => (depth - 1, length + 2),
            [_, ..] => (depth, length + 1),
            [] => (0, length),
        };
        if depth == 0 {
            return length;
        }
    }
}
