//! The blocks that are open at a line.

use std::iter;

use super::line::Line;
use crate::dialect::{BlockKeys, Category, Dialect};

/// An open block, linked to those around it.
pub(super) struct Scope<'a> {
    pub(super) opener: Line<'a>,
    pub(super) outer: Option<&'a Scope<'a>>,
    /// Nothing says which of its keys open blocks: it is of an unknown class, or itself unknown.
    pub(super) is_unknown: bool,
    key: &'a str,
    blocks: BlockKeys<'a>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(opener: Line<'a>, outer: Option<&'a Self>, dialect: &'a Dialect) -> Self {
        let key = opener.key();
        let class = Category::of_key(key).and_then(|_| opener.words().next());
        let is_unknown = class.is_some_and(|class| !dialect.knows_class(class));
        let blocks = dialect.blocks_inside(key, class);
        Self { opener, outer, is_unknown, key, blocks }
    }

    pub(super) fn key(&self) -> &'a str {
        self.key
    }

    pub(super) fn opens(&self, key: &str) -> bool {
        self.blocks.contains(key)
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
