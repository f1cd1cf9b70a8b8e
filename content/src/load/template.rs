//! Templates and their modules, after inheritance.

use std::sync::Arc;

use crate::diagnostics::Location;
use crate::dialect::{Category, ClassInfo, Protection};
use crate::text::Entry;

/// An `Object`, a `ChildObject` or a reskin, with all that it inherits.
///
/// ```
/// use phalanx_content::{Dialect, Layer, Library};
///
/// let text = "Object Cart\n  Behavior = Roll Wheels\n  End\nEnd\nChildObject Wagon Cart\nEnd";
/// let layers = [Layer::memory("pack", [("a.ini", text)])];
/// let library = Library::load(&layers, &Dialect::new(), &mut Default::default());
///
/// let module = &library.template("Wagon").unwrap().modules()[0];
/// assert_eq!((module.class(), module.tag(), module.origin()), ("Roll", "Wheels", "Cart"));
/// ```
#[derive(Clone, Debug)]
pub struct TemplateSource {
    pub(super) name: Arc<str>,
    pub(super) location: Location,
    pub(super) parent: Option<Arc<str>>,
    pub(super) is_reskin: bool,
    pub(super) entries: Vec<Entry>,
    pub(super) modules: Vec<ModuleSource>,
    pub(super) declared: Vec<ModuleSource>,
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

    /// Whether it is a [reskin](crate::Dialect::reskin), and so stands for its parent wherever that is asked for.
    pub fn is_reskin(&self) -> bool {
        self.is_reskin
    }

    /// Everything but its modules, with inherited entries first. Those that later ones
    /// [replace](crate::Dialect::replaced_together) are gone.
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

/// A module declaration, shared by every template that inherits it.
#[derive(Clone, Debug)]
pub struct ModuleSource(pub(super) Arc<Declaration>);

#[derive(Debug)]
pub(super) struct Declaration {
    pub(super) category: Category,
    pub(super) class: Box<str>,
    pub(super) tag: Box<str>,
    pub(super) origin: Arc<str>,
    pub(super) location: Location,
    pub(super) block: Entry,
    pub(super) roles: ClassInfo,
    /// The block that it is written in, if that protects it from being displaced.
    pub(super) protection: Option<&'static Protection>,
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
