//! Sorts the top-level blocks of all files by what they define.

use std::collections::BTreeMap;

use crate::diagnostics::{Diagnostic, Diagnostics};
use crate::dialect::{Dialect, Header, Repeat};
use crate::text::{Entry, leftover};

/// One of the top-level blocks that define a name.
pub(super) struct Block {
    pub(super) entry: Entry,
    pub(super) layer: usize,
}

/// The blocks of one kind, by name and then in reading order. No list is empty.
pub(super) type Named<'a> = BTreeMap<&'a str, Vec<&'a Block>>;

impl Block {
    pub(super) fn entries(&self) -> &[Entry] {
        self.entry.children().unwrap_or_default()
    }
}

/// Sorts blocks by kind and name, and warns of a name that one layer defines twice.
pub(super) fn group<'a>(
    all: &'a [Block],
    dialect: &Dialect,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<&'a str, Named<'a>> {
    let mut kinds = BTreeMap::<_, Named<'_>>::new();
    for block in all {
        let keyword = Some(block.entry.key()).filter(|key| !dialect.is_template(key));
        let keyword = keyword.unwrap_or("Object");
        let name = match dialect.kind(keyword).map(|kind| kind.header) {
            Some(Header::Name) => block.entry.words().next().unwrap_or_default(),
            _ => "",
        };
        diagnostics.extend(check_header(&block.entry, dialect));
        let blocks = kinds.entry(keyword).or_default().entry(name).or_default();
        if let Some(earlier) = blocks.last()
            && earlier.layer == block.layer
            && !name.is_empty()
        {
            let effect = match dialect.repeat(keyword) {
                Some(Repeat::Replace) => "replaces",
                _ => "patches",
            };
            let warning = Diagnostic::warning(format!("{keyword} `{name}` is defined twice"))
                .at(block.entry.location())
                .help(format!("this {effect} the definition at {}", earlier.entry.location()));
            diagnostics.push(warning);
        }
        blocks.push(block);
    }
    kinds
}

/// Warns of extra words, as in a name with a space in it.
fn check_header(header: &Entry, dialect: &Dialect) -> Option<Diagnostic> {
    let count = match dialect.kind(header.key())?.header {
        Header::Nameless => 0,
        Header::Name => 1,
        Header::NameAndParent => 2,
        Header::Values => return None,
    };
    Some(leftover::check_after(header, count)?.at(header.location()))
}
