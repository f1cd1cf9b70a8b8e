//! Rules of inheritance beyond those of `ChildObject`.

use super::Dialect;
use super::definitions::{Header, Repeat};
use crate::text::Entry;

/// A template that every `Object` starts as a copy of, if content defines it.
///
/// A new module *displaces* the copied modules that share an [interface](crate::Interfaces) with
/// it, which removes them.
#[derive(Clone, Copy, Debug)]
pub struct DefaultTemplate {
    /// Its name.
    pub name: &'static str,
    /// The blocks that protect the modules inside them.
    pub protections: &'static [Protection],
    /// Takes note of a template's line in bits of its own choosing, for the protections to judge
    /// by. The bits start as 0, and are inherited.
    pub summarize: fn(u32, &Entry) -> u32,
}

/// A block of a [`DefaultTemplate`] whose modules are not always displaced.
#[derive(Clone, Copy, Debug)]
pub struct Protection {
    /// The key that opens it.
    pub key: &'static str,
    /// Whether a module inside it is displaced after all.
    pub allows: fn(&Displacement<'_>) -> bool,
}

/// A new module that shares an interface with a protected one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Displacement<'a> {
    /// The class of the new module.
    pub new_class: &'a str,
    /// The class of the protected module.
    pub old_class: &'a str,
    /// The tag of the protected module.
    pub old_tag: &'a str,
    /// The [summary](DefaultTemplate::summarize) of the lines above the new module.
    pub summary: u32,
}

/// A key that content writes in one block of a template, though it belongs in another.
#[derive(Clone, Copy, Debug)]
pub struct MisplacedKey {
    /// The key.
    pub key: &'static str,
    /// The block that it is written in.
    pub written_in: &'static str,
    /// The block that is made for it.
    pub belongs_in: &'static str,
    /// A key whose lines both blocks get.
    pub shared: &'static str,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Inheritance {
    pub(crate) default: Option<DefaultTemplate>,
    pub(crate) reskin: Option<&'static str>,
    pub(crate) replaced_together: Vec<&'static str>,
    pub(crate) misplaced: Vec<MisplacedKey>,
}

impl Dialect {
    /// Sets the template that every `Object` starts as a copy of.
    pub fn default_template(&mut self, default: DefaultTemplate) -> &mut Self {
        for protection in default.protections {
            self.wrapper(protection.key);
        }
        self.inheritance.default = Some(default);
        self
    }

    /// Sets the keyword of a *reskin*: a child whose `Draw` modules replace all of its parent's.
    pub fn reskin(&mut self, keyword: &'static str) -> &mut Self {
        self.inheritance.reskin = Some(keyword);
        self.skip(Header::NameAndParent, keyword).definition(keyword, Repeat::Patch)
    }

    /// Names keys of a template whose inherited entries are all dropped once it has one of its own.
    pub fn replaced_together(&mut self, keys: &'static str) -> &mut Self {
        self.inheritance.replaced_together.extend(keys.split_whitespace());
        self
    }

    /// Moves a key's lines to the block where they belong.
    pub fn misplaced_key(&mut self, rule: MisplacedKey) -> &mut Self {
        self.inheritance.misplaced.push(rule);
        self
    }

    pub(crate) fn inheritance(&self) -> &Inheritance {
        &self.inheritance
    }

    pub(crate) fn is_template(&self, keyword: &str) -> bool {
        matches!(keyword, "Object" | "ChildObject") || self.is_reskin(keyword)
    }

    pub(crate) fn is_reskin(&self, keyword: &str) -> bool {
        self.inheritance.reskin == Some(keyword)
    }
}
