//! The module classes that content may name.

use std::collections::BTreeMap;

use super::Dialect;
use super::interfaces::Interfaces;
use super::key_set::KeySet;

/// What inheritance needs to know of a module class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ClassInfo {
    /// Its roles.
    pub interfaces: Interfaces,
    /// Whether it is one of the [exclusive classes](Dialect::exclusive_classes).
    pub is_exclusive: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Classes {
    reserved: BTreeMap<&'static str, Interfaces>,
    added: BTreeMap<String, Interfaces>,
    exclusive: KeySet,
}

impl Dialect {
    /// Gives a class the flags by which it displaces default modules. A
    /// [reserved](Self::reserve_classes) class always keeps those that it was reserved with.
    pub fn class(&mut self, name: &str, interfaces: Interfaces) -> &mut Self {
        self.classes.added.insert(name.to_owned(), interfaces);
        self
    }

    /// Names classes that content may use even if no code implements them, such as those of the
    /// engine that it was written for. Their modules then do nothing, and draw no warning.
    pub fn reserve_classes(&mut self, names: &'static str, interfaces: Interfaces) -> &mut Self {
        self.classes.reserved.extend(names.split_whitespace().map(|name| (name, interfaces)));
        self
    }

    /// Names classes of which an `Object` keeps only the last module. Among reserved classes that
    /// holds for a child too. A `*` works as in [`block`](Self::block).
    pub fn exclusive_classes(&mut self, names: &str) -> &mut Self {
        self.classes.exclusive.add(names);
        self
    }

    /// Whether a module class is reserved, or was added.
    pub fn knows_class(&self, name: &str) -> bool {
        self.interfaces(name).is_some()
    }

    /// Looks up a reserved class.
    pub fn reserved_class(&self, name: &str) -> Option<ClassInfo> {
        self.classes.reserved.get(name).map(|&interfaces| self.class_info(name, interfaces))
    }

    /// The name of every reserved class, sorted.
    pub fn reserved_classes(&self) -> impl Iterator<Item = &str> {
        self.classes.reserved.keys().copied()
    }

    pub(crate) fn interfaces(&self, name: &str) -> Option<Interfaces> {
        self.classes.reserved.get(name).or_else(|| self.classes.added.get(name)).copied()
    }

    pub(crate) fn class_info(&self, name: &str, interfaces: Interfaces) -> ClassInfo {
        ClassInfo { interfaces, is_exclusive: self.classes.exclusive.contains(name) }
    }
}
