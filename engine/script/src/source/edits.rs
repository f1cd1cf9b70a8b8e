//! Changes to a list of tokens, which are made from the innermost expression outwards.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::Helper;
use super::tokens::Token;

pub(super) struct Edits<'a> {
    tokens: &'a [Token<'a>],
    /// What the helpers' names start with. No name in the script does, so it cannot reach them.
    prefix: String,
    by_token: BTreeMap<usize, Edit>,
}

#[derive(Default)]
struct Edit {
    before: String,
    instead: Option<&'static str>,
    after: String,
}

impl<'a> Edits<'a> {
    pub(super) fn new(tokens: &'a [Token<'a>]) -> Self {
        let taken: BTreeSet<_> = tokens
            .iter()
            .filter_map(|token| token.text.strip_prefix('_')?.split('_').next())
            .collect();
        let free = (0_usize..).find(|number| !taken.contains(&*number.to_string()));
        Self { tokens, prefix: format!("_{}_", free.unwrap_or(0)), by_token: BTreeMap::new() }
    }

    pub(super) fn name(&self, helper: Helper) -> String {
        format!("{}{}", self.prefix, helper as u8)
    }

    pub(super) fn prepend(&mut self, token: usize, text: &str) {
        self.by_token.entry(token).or_default().before.insert_str(0, text);
    }

    pub(super) fn append(&mut self, token: usize, text: &str) {
        self.by_token.entry(token).or_default().after.push_str(text);
    }

    pub(super) fn replace(&mut self, token: usize, text: &'static str) {
        self.by_token.entry(token).or_default().instead = Some(text);
    }

    pub(super) fn surround(&mut self, span: &Range<usize>, before: &str, after: &str) {
        if !span.is_empty() {
            self.prepend(span.start, before);
            self.append(span.end - 1, after);
        }
    }

    /// Makes some tokens the last arguments of a helper.
    pub(super) fn call(&mut self, helper: Helper, first_arguments: &str, span: &Range<usize>) {
        self.surround(span, &format!(" {}({first_arguments}", self.name(helper)), ")");
    }

    pub(super) fn apply(&self) -> String {
        let (mut source, unchanged) = (String::new(), Edit::default());
        for (index, token) in self.tokens.iter().enumerate() {
            let Edit { before, instead, after } = self.by_token.get(&index).unwrap_or(&unchanged);
            source.extend([token.gap, before, instead.unwrap_or(token.text), after]);
        }
        source
    }
}
