//! Which lines start a definition.

use std::collections::BTreeMap;

use super::Dialect;

/// What follows the keyword of a definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Header {
    /// Nothing: all such blocks are one definition.
    Nameless,
    /// Its name.
    Name,
    /// Its name, and that of its parent.
    NameAndParent,
    /// The whole definition, which has no `End`.
    Values,
}

/// What a second definition of a name does to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// Its entries follow the earlier ones, and so override them key by key.
    Patch,
    /// The earlier one is dropped.
    Replace,
}

/// A kind of definition.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    pub(crate) header: Header,
    /// `None` if such definitions are skipped.
    pub(crate) repeat: Option<Repeat>,
}

pub(super) type Kinds = BTreeMap<String, Kind>;

impl Dialect {
    /// Keeps a kind of definition. It is written `Keyword Name`, unless [`skip`](Self::skip) gives
    /// it another header.
    pub fn definition(&mut self, keyword: &str, repeat: Repeat) -> &mut Self {
        self.kind_mut(keyword).repeat = Some(repeat);
        self
    }

    /// Keeps a kind of definition that has no name. Each block of it adds its lines.
    pub fn nameless_definition(&mut self, keyword: &str) -> &mut Self {
        self.skip(Header::Nameless, keyword).definition(keyword, Repeat::Patch)
    }

    /// Names kinds of definition that are passed over in silence, unless something
    /// [keeps](Self::definition) them.
    pub fn skip(&mut self, header: Header, keywords: &str) -> &mut Self {
        keywords.split_whitespace().for_each(|keyword| self.kind_mut(keyword).header = header);
        self
    }

    /// Whether definitions of this kind are kept.
    pub fn keeps(&self, keyword: &str) -> bool {
        self.repeat(keyword).is_some()
    }

    pub(crate) fn kind(&self, keyword: &str) -> Option<Kind> {
        self.kinds.get(keyword).copied()
    }

    pub(crate) fn repeat(&self, keyword: &str) -> Option<Repeat> {
        self.kind(keyword)?.repeat
    }

    pub(crate) fn keywords(&self) -> impl Iterator<Item = &str> {
        self.kinds.keys().map(String::as_str)
    }

    fn kind_mut(&mut self, keyword: &str) -> &mut Kind {
        self.kinds.entry(keyword.to_owned()).or_insert(Kind { header: Header::Name, repeat: None })
    }
}
