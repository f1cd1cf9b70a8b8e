//! The blocks that are open at a line.

use std::collections::BTreeSet;
use std::iter;

use super::line::Line;
use crate::Dialect;
use crate::sage::blocks;

/// An open block, linked to those around it.
pub(super) struct Scope<'a> {
    pub(super) opener: Line<'a>,
    pub(super) outer: Option<&'a Scope<'a>>,
    /// Nothing says which of its keys open blocks: it is of an unknown class, or itself unknown.
    pub(super) is_unknown: bool,
    key: &'a str,
    own_blocks: Option<&'a BTreeSet<String>>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(opener: Line<'a>, outer: Option<&'a Self>, dialect: &'a Dialect) -> Self {
        let key = opener.key();
        let class = blocks::is_module(key).then(|| opener.words().next()).flatten();
        let is_unknown = class.is_some_and(|class| dialect.find_class(class).is_none());
        let own_blocks = dialect.own_blocks(class.unwrap_or(key));
        Self { opener, outer, is_unknown, key, own_blocks }
    }

    pub(super) fn key(&self) -> &'a str {
        self.key
    }

    pub(super) fn opens(&self, key: &str) -> bool {
        blocks::opens(self.key, key) || self.own_blocks.is_some_and(|keys| keys.contains(key))
    }

    /// This block and those around it, innermost first.
    pub(super) fn chain(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |scope| scope.outer)
    }

    /// The line that starts the definition.
    pub(super) fn definition(&self) -> Line<'a> {
        self.outer.map_or(self.opener, Self::definition)
    }
}
