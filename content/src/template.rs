//! Templates and their modules, after inheritance.

use std::sync::Arc;

use crate::{Entry, Interfaces, Location, SageClass};

/// An `Object`, `ObjectReskin` or `ChildObject`, with all that it inherits.
#[derive(Clone, Debug)]
pub struct TemplateSource {
    pub(crate) name: Arc<str>,
    pub(crate) location: Location,
    pub(crate) parent: Option<Arc<str>>,
    pub(crate) is_reskin: bool,
    pub(crate) entries: Vec<Entry>,
    pub(crate) modules: Vec<ModuleSource>,
    pub(crate) declared: Vec<ModuleSource>,
}

impl TemplateSource {
    /// The word after its keyword.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where its first block starts.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// The template that a reskin or child names. A plain `Object` has none.
    pub fn parent(&self) -> Option<&str> {
        self.parent.as_deref()
    }

    /// Whether it is an `ObjectReskin`, and so stands for its parent wherever that is asked for.
    pub fn is_reskin(&self) -> bool {
        self.is_reskin
    }

    /// Everything but its modules, with inherited entries first. Weapon and armor sets that were
    /// dropped for later ones are gone.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Its modules, in order. One that replaces another takes its position.
    pub fn modules(&self) -> &[ModuleSource] {
        &self.modules
    }

    /// Every module written in its own blocks, whether or not it was displaced later.
    pub fn declared(&self) -> &[ModuleSource] {
        &self.declared
    }
}

/// The key that declares a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Category {
    /// Game logic.
    Behavior,
    /// The logic module that holds health.
    Body,
    /// Draws the object.
    Draw,
    /// Runs on the view side.
    ClientUpdate,
}

impl Category {
    /// Whether such modules belong to the simulation, and not to the view.
    pub fn is_logic(self) -> bool {
        matches!(self, Self::Behavior | Self::Body)
    }

    pub(crate) fn of_key(key: &str) -> Option<Self> {
        match key {
            "Behavior" => Some(Self::Behavior),
            "Body" => Some(Self::Body),
            "Draw" => Some(Self::Draw),
            "ClientUpdate" => Some(Self::ClientUpdate),
            _ => None,
        }
    }

    /// What the key alone says about a class.
    pub(crate) fn interfaces(self) -> Interfaces {
        match self {
            Self::Behavior => Interfaces::empty(),
            Self::Body => Interfaces::BODY,
            Self::Draw => Interfaces::DRAW,
            Self::ClientUpdate => Interfaces::CLIENT_UPDATE,
        }
    }
}

/// A module declaration, shared by every template that inherits it.
#[derive(Clone, Debug)]
pub struct ModuleSource(pub(crate) Arc<Declaration>);

#[derive(Debug)]
pub(crate) struct Declaration {
    pub(crate) category: Category,
    pub(crate) class: Box<str>,
    pub(crate) tag: Box<str>,
    pub(crate) origin: Arc<str>,
    pub(crate) location: Location,
    pub(crate) block: Entry,
    pub(crate) roles: SageClass,
    pub(crate) protection: Protection,
}

/// How a default module resists being displaced, by the wrapper that it is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Protection {
    None,
    Inheritable,
    OverrideableByLikeKind,
}

impl ModuleSource {
    /// The key that declares it.
    pub fn category(&self) -> Category {
        self.0.category
    }

    /// The name of its class, which may be unknown.
    pub fn class(&self) -> &str {
        &self.0.class
    }

    /// Its tag. A template may repeat one, though that draws a warning.
    pub fn tag(&self) -> &str {
        &self.0.tag
    }

    /// Where it is declared.
    pub fn location(&self) -> &Location {
        &self.0.location
    }

    /// Its parameters.
    pub fn entries(&self) -> &[Entry] {
        self.0.block.children().unwrap_or_default()
    }

    /// The name of the template that declares it.
    pub fn origin(&self) -> &str {
        &self.0.origin
    }
}
