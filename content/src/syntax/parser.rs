//! Builds the entries of one file.

use std::sync::Arc;

use super::line::{Line, lines};
use super::recovery;
use super::scope::Scope;
use crate::diagnostics::{Diagnostic, Diagnostics, Location, Source};
use crate::dialect::{Category, Dialect, Header};
use crate::limits;
use crate::text::{Entry, Spelling};

/// The definitions that the dialect keeps, each as one block, and what is wrong with the file.
pub(crate) fn parse(source: &Arc<Source>, dialect: &Dialect) -> (Vec<Entry>, Diagnostics) {
    let lines = lines(&source.text);
    let mut parser = Parser {
        source,
        dialect,
        rest: &lines,
        entries: Vec::new(),
        definition: 0,
        is_keeping: false,
        diagnostics: Diagnostics::default(),
    };
    while let Some(&line) = parser.rest.split_off_first() {
        parser.definition(line);
    }
    (parser.entries, parser.diagnostics)
}

struct Parser<'a> {
    source: &'a Arc<Source>,
    dialect: &'a Dialect,
    rest: &'a [Line<'a>],
    /// The finished definitions, followed by the entries of each open block.
    entries: Vec<Entry>,
    /// The line on which the current definition starts.
    definition: u32,
    /// False in a definition that is only being skipped.
    is_keeping: bool,
    diagnostics: Diagnostics,
}

/// Blocks nest too deeply, and the definition is given up.
struct TooDeep;

impl<'a> Parser<'a> {
    fn definition(&mut self, line: Line<'a>) {
        let Some(kind) = self.dialect.kind(line.key()) else { return self.unknown(line) };
        self.definition = line.number;
        self.is_keeping = kind.repeat.is_some();
        if kind.header == Header::Values {
            return self.push(&line, line.end(), None);
        }
        if self.is_keeping && kind.header != Header::Nameless && line.words().next().is_none() {
            self.report(Diagnostic::error(format!("this `{}` needs a name", line.key())), &line);
            self.is_keeping = false;
        }
        let finished = self.entries.len();
        if self.block(line, &Scope::new(line, None, self.dialect)).is_err() {
            self.entries.truncate(finished);
            while let Some((next, after)) = self.rest.split_first()
                && !recovery::is_header(next, after, self.dialect)
            {
                self.rest = after;
            }
        }
    }

    /// Reports and skips a line that starts no definition we know.
    fn unknown(&mut self, line: Line<'a>) {
        let key = line.key();
        if line.is_end() {
            return self.report(Diagnostic::warning("this `End` closes nothing"), &line);
        }
        let diagnostic = if self.dialect.is_object_key(key) {
            Diagnostic::error(format!("`{key}` is outside any object"))
                .help("there may be one `End` too many above it")
        } else if key.starts_with(['#', '/']) {
            Diagnostic::warning(format!("unknown block `{key}` is skipped"))
                .help("a comment starts with `;`")
        } else {
            Diagnostic::warning(format!("unknown block `{key}` is skipped"))
                .suggest(key, self.dialect.keywords())
        };
        self.report(diagnostic, &line);
        self.rest = &self.rest[recovery::extent(&line, self.rest, self.dialect)..];
    }

    /// Reads a block up to its `End`. If by its indentation that `End` was meant for an outer one,
    /// gives the opener to blame should the outer block turn out to lack one.
    fn block(&mut self, opener: Line<'a>, scope: &Scope<'_>) -> Result<Option<Line<'a>>, TooDeep> {
        if scope.chain().count() > limits::NESTING {
            let message = format!("blocks nest deeper than the limit of {}", limits::NESTING);
            self.report(Diagnostic::error(message), &opener);
            return Err(TooDeep);
        }
        let first = self.entries.len();
        let mut suspect = None;
        let end = loop {
            let Some((&line, after)) = self.rest.split_first() else { break None };
            if line.is_end() {
                self.rest = after;
                break Some(line);
            }
            let opens = scope.opens(line.key());
            if !opens && recovery::interrupts(&line, after, scope, self.dialect) {
                break None;
            }
            self.rest = after;
            if opens
                || (self.is_keeping
                    && recovery::opens_unknown_block(&line, after, scope, self.dialect))
            {
                let mut inner = Scope::new(line, Some(scope), self.dialect);
                inner.is_unknown |= !opens;
                suspect = self.block(line, &inner)?;
            } else {
                self.field(&line, scope);
            }
        };
        let children = self.is_keeping.then(|| self.entries.drain(first..).collect());
        self.push(&opener, opener.end(), children);

        let culprit = suspect.unwrap_or(opener);
        let Some(end) = end else {
            self.missing_end(&culprit);
            return Ok(None);
        };
        let suits_outer = scope.outer.is_some_and(|outer| end.indent <= outer.opener.indent);
        Ok((suits_outer && end.indent < opener.indent).then_some(culprit))
    }

    fn field(&mut self, line: &Line<'a>, scope: &Scope<'_>) {
        let mut end = line.end();
        while self.dialect.is_flag_list(line.key())
            && let Some((next, after)) = self.rest.split_first()
            && recovery::continues_list(line, next, scope, self.dialect)
        {
            (end, self.rest) = (next.end(), after);
        }
        self.push(line, end, None);
    }

    fn push(&mut self, line: &Line<'_>, end: usize, children: Option<Arc<[Entry]>>) {
        if !self.is_keeping {
            return;
        }
        let key = match self.dialect.meaning_of_alias(line.key()) {
            Some(meant) => Spelling::Renamed(Arc::new(meant.to_owned())),
            None => Spelling::Written { length: line.key_length },
        };
        let location = Location::new(self.source, line.number, line.start as usize..end);
        self.entries.push(Entry::new(location, key, self.definition, children));
    }

    fn missing_end(&mut self, opener: &Line<'_>) {
        let words = if Category::of_key(opener.key()).is_some() { 2 } else { 1 };
        let title = opener.words().take(words).fold(opener.key().to_owned(), |a, b| a + " " + b);
        let help = match self.rest.first() {
            Some(next) => format!("it must close before `{}` on line {}", next.key(), next.number),
            None => "the file ends first".to_owned(),
        };
        self.report(Diagnostic::error(format!("missing `End` for `{title}`")).help(help), opener);
    }

    fn report(&mut self, diagnostic: Diagnostic, line: &Line<'_>) {
        let location = Location::new(self.source, line.number, line.start as usize..line.end());
        self.diagnostics.push(diagnostic.at(location));
    }
}
