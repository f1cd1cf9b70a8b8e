//! Which keys open a block, and what helps to make sense of an untidy file.

use std::collections::{BTreeMap, BTreeSet};

use super::Dialect;
use super::key_set::KeySet;

#[derive(Clone, Debug, Default)]
pub(super) struct Blocks {
    by_owner: BTreeMap<String, KeySet>,
    /// The blocks of a template whose lines count as the template's own.
    wrappers: KeySet,
    with_words: KeySet,
    references: BTreeMap<String, KeySet>,
    object_keys: BTreeSet<String>,
    flag_lists: KeySet,
    upper_case: KeySet,
    aliases: Vec<(String, String)>,
}

/// The keys that open a block directly inside some block.
#[derive(Clone, Copy)]
pub(crate) struct BlockKeys<'a>([Option<&'a KeySet>; 2]);

impl BlockKeys<'_> {
    pub(crate) fn contains(&self, key: &str) -> bool {
        self.0.iter().flatten().any(|keys| keys.contains(key))
    }
}

impl Dialect {
    /// Makes `keys` open blocks inside `owner`, which is a module class, a definition's keyword or
    /// the key of another block. A `*` at either end of a key stands for any text.
    pub fn block(&mut self, owner: &str, keys: &str) -> &mut Self {
        self.blocks.by_owner.entry(owner.to_owned()).or_default().add(keys);
        self
    }

    /// Names the blocks whose opening line has words after the key. That helps to find a lost `End`.
    pub fn blocks_with_words(&mut self, keys: &str) -> &mut Self {
        self.blocks.with_words.add(keys);
        self
    }

    /// Names keywords of definitions that are ordinary keys directly inside `owner`, so that they
    /// are not taken for the sign of a lost `End`.
    pub fn references(&mut self, owner: &str, keywords: &str) -> &mut Self {
        self.blocks.references.entry(owner.to_owned()).or_default().add(keywords);
        self
    }

    /// Names keys that belong directly inside `Object`, whether or not anything reads them.
    pub fn object_keys(&mut self, keys: &str) -> &mut Self {
        self.blocks.object_keys.extend(keys.split_whitespace().map(str::to_owned));
        self
    }

    /// Names keys whose list of flags may go on in the lines below. A `*` works as in
    /// [`block`](Self::block).
    pub fn flag_lists(&mut self, keys: &str) -> &mut Self {
        self.blocks.flag_lists.add(keys);
        self
    }

    /// Names keys that are written in capitals, so that they are not taken for more of such a list.
    pub fn upper_case_keys(&mut self, keys: &str) -> &mut Self {
        self.blocks.upper_case.add(keys);
        self
    }

    /// Reads one key as another, wherever it stands in an INI file.
    pub fn alias(&mut self, written: &str, meant: &str) -> &mut Self {
        self.blocks.aliases.push((written.to_owned(), meant.to_owned()));
        self
    }

    /// The keys that were given to [`object_keys`](Self::object_keys), sorted.
    pub fn known_object_keys(&self) -> impl Iterator<Item = &str> {
        self.blocks.object_keys.iter().map(String::as_str)
    }

    pub(super) fn wrapper(&mut self, keys: &str) -> &mut Self {
        self.blocks.wrappers.add(keys);
        self
    }

    /// What opens a block inside the one that `key` opens. A module has a `class` too.
    pub(crate) fn blocks_inside(&self, key: &str, class: Option<&str>) -> BlockKeys<'_> {
        let of = |owner: &str| self.blocks.by_owner.get(owner);
        BlockKeys(if self.is_template(key) {
            [of("Object"), Some(&self.blocks.wrappers)]
        } else if self.blocks.wrappers.contains(key) {
            [of("Object"), None]
        } else {
            [of(key), class.and_then(of)]
        })
    }

    pub(crate) fn opens_with_words(&self, key: &str) -> bool {
        self.blocks.with_words.contains(key)
    }

    pub(crate) fn is_reference(&self, owner: &str, keyword: &str) -> bool {
        let owner = if self.is_template(owner) { "Object" } else { owner };
        self.blocks.references.get(owner).is_some_and(|keywords| keywords.contains(keyword))
    }

    pub(crate) fn is_object_key(&self, key: &str) -> bool {
        self.blocks.object_keys.contains(key)
    }

    pub(crate) fn is_flag_list(&self, key: &str) -> bool {
        self.blocks.flag_lists.contains(key)
    }

    pub(crate) fn is_upper_case_key(&self, key: &str) -> bool {
        self.blocks.upper_case.contains(key)
    }

    pub(crate) fn meaning_of_alias(&self, key: &str) -> Option<&str> {
        self.blocks.aliases.iter().find(|(written, _)| written == key).map(|(_, meant)| &**meant)
    }
}
