//! Compiled content.

use std::any::TypeId;
use std::sync::{Arc, OnceLock};

use phalanx_content::{Diagnostics, Key, Library};
use phalanx_ecs::state::Symbols;
use phalanx_ecs::{State, TypeMap};
use smallvec::SmallVec;

use super::{Class, Definitions, ModuleInfo, Refused, Registry, Template, TemplateId};
use crate::base::{Definition, Edition, Error, Id, Name, Random, Scale, find_name};
use crate::mail::{Category, KindId, MessageKind};

/// Templates and definitions, compiled and immutable. Any number of simulations can share them.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// let ini = "Object Hut\n  KindOf = NO_COLLIDE\n  Colour = red\nEnd";
/// let content = Registry::new().load(&[Layer::memory("village", [("hut.ini", ini)])]);
/// assert!(content.find::<Template>("Hut").is_some());
/// assert!(content.diagnostics().to_string().contains("unknown key `Colour`"));
/// ```
pub struct Content {
    pub(crate) registry: Registry,
    pub(crate) library: Library,
    pub(crate) diagnostics: Diagnostics,
    pub(crate) symbols: Symbols,
    pub(crate) scale: Scale,
    pub(crate) definitions: Definitions,
    pub(crate) template_keys: Vec<Key>,
    pub(crate) kinds: KindIds,
    pub(crate) templates: Vec<Template>,
    pub(crate) edition: OnceLock<Arc<Edition>>,
}

/// Finds a message's kind by its type. One type may be a message, an effect and an event.
#[derive(Default)]
pub(crate) struct KindIds {
    pub(crate) messages: TypeMap<KindId>,
    pub(crate) effects: TypeMap<KindId>,
    pub(crate) events: TypeMap<KindId>,
    /// The kinds of each plain type, by its index.
    pub(crate) plain: Vec<SmallVec<[KindId; 4]>>,
}

impl Content {
    /// Every error and warning from loading.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// The tick rate and the size of a cell.
    #[inline]
    pub fn scale(&self) -> Scale {
        self.scale
    }

    /// All templates, by name.
    pub fn templates(&self) -> &[Template] {
        &self.templates
    }

    /// A template. Only an id from other content finds none.
    #[inline]
    pub fn template(&self, id: TemplateId) -> Option<&Template> {
        self.templates.get(id.index())
    }

    /// A definition. Only an id from other content finds none.
    #[inline]
    pub fn definition<D: Definition>(&self, id: Id<D>) -> Option<&D> {
        self.definitions.get(id).map(|shared| &**shared)
    }

    /// The [globals](Registry::globals) of a type, if it is registered.
    #[inline]
    pub fn globals<G: 'static>(&self) -> Option<&G> {
        self.definitions.globals().map(|shared| &**shared)
    }

    /// The id of a template, a definition or a keyword.
    pub fn find<N: Name>(&self, name: &str) -> Option<Id<N>> {
        find_name(&self.symbols, N::DOMAIN, N::SPELLING, name).map(Id::from_index)
    }

    /// The name behind an id, which is empty for an id from other content.
    pub fn name<N: Name>(&self, id: Id<N>) -> &str {
        self.symbols.name(N::DOMAIN, id.index() as u32).unwrap_or_default()
    }

    /// All names of a kind.
    pub fn names<N: Name>(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.symbols.names(N::DOMAIN)
    }

    /// The names behind all ids, for looking at state.
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The text that it was compiled from, after layers and inheritance.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// A registered class.
    pub fn class(&self, name: &str) -> Option<&Class> {
        self.registry.classes.get(name)
    }

    /// Whether a logic module is neither simulated nor [left to the view](Registry::shown).
    pub fn is_inert(&self, module: &ModuleInfo) -> bool {
        !module.is_simulated() && !self.registry.shown.contains(module.class())
    }

    /// The keys directly inside `Object` that something reads.
    pub fn template_keys(&self) -> &[Key] {
        &self.template_keys
    }

    /// The error for sending a type that is not a message. `sender` is for people to read.
    #[cold]
    pub(crate) fn never_heard(&self, sender: String, id: TypeId, message: &'static str) -> Error {
        let other = self.message_kinds().iter().find(|kind| kind.payload.rust == id);
        let cure = match other.map(|kind| kind.category) {
            Some(Category::Order) => {
                "it is an order, so give it with `Context::order` or `Simulation::order`"
            }
            Some(Category::Effect) => "it is an effect, so call `defer`",
            Some(Category::Event) => "it is an event, so call `report`",
            _ => {
                "list it after `hears` in the receiver's `class!`, or call `Registry::message` \
                 if nobody needs to hear it"
            }
        };
        Error::NeverHeard { sender, message, cure }
    }

    /// The event for a refusal, with the code of its reason.
    pub fn refused(&self, reason: &str) -> Refused {
        Refused { reason: reason.to_owned(), code: self.code_of(reason).to_owned() }
    }

    pub(crate) fn code_of(&self, reason: &str) -> &'static str {
        self.registry.refusals.get(reason).copied().unwrap_or("OTHER")
    }

    /// The first class that hears a kind of message.
    pub(crate) fn class_that_hears(&self, kind: KindId) -> Option<&Class> {
        let id = self.message_kinds()[kind.index()].id;
        self.registry.classes().find(|class| class.messages.iter().any(|each| each.id == id))
    }

    /// The template to spawn in place of one that has `BuildVariations`.
    #[inline]
    pub(crate) fn variation(&self, id: TemplateId, random: &mut Random) -> TemplateId {
        let variations = self.template(id).map_or(&[][..], |template| &template.variations);
        random.pick(variations).copied().unwrap_or(id)
    }

    #[inline]
    pub(crate) fn message_kinds(&self) -> &[MessageKind] {
        self.registry.message_kinds()
    }

    #[inline]
    pub(crate) fn message_kind<M: State>(&self) -> Option<KindId> {
        self.kinds.messages.get(TypeId::of::<M>()).copied()
    }

    #[inline]
    pub(crate) fn effect_kind<E: State>(&self) -> Option<KindId> {
        self.kinds.effects.get(TypeId::of::<E>()).copied()
    }

    #[inline]
    pub(crate) fn event_kind<E: State>(&self) -> Option<KindId> {
        self.kinds.events.get(TypeId::of::<E>()).copied()
    }
}
