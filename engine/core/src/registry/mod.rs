//! Everything that a game adds to the engine, and the content compiled with it.

mod check;
mod compile;
mod content;
mod definitions;
mod fingerprint;
mod vocabulary;
mod world_modules;

use std::any::{TypeId, type_name};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use phalanx_content::{Dialect, Entry, Key, Layer, Params, Repeat};
use phalanx_ecs::{ModuleKind, State, WorldModule};

pub use self::content::{Content, Coverage};
pub use self::definitions::Definition;
pub(crate) use self::definitions::Definitions;
use self::definitions::{Defined, DefinitionKind};
use self::vocabulary::Vocabulary;
use crate::event::{self, Event};
use crate::mail::{Created, MessageKind};
use crate::showing::{self, Showing};
use crate::upgrade::{GrantToTeam, Reconsider, Revoke};
use crate::{
    ChangeTeam, Class, Contact, Death, Deposit, Effect, Grant, Hit, Keywords, Name, Order,
    Resource, Scale, Setup, Simulation, Spawned, TeamChanged, Upgrade, condition, damage, death,
    kind, rank, status,
};

/// The [version](Registry::rules) of the engine's own rules.
const RULES: u32 = 1;

type Rule = Arc<dyn Fn(&mut Setup<'_>) + Send + Sync>;

/// Reads one facet from a template's own lines.
#[derive(Clone, Copy)]
struct Facet {
    id: TypeId,
    name: &'static str,
    keys: fn() -> Vec<Key>,
    read: fn(&mut Setup<'_>, &[Entry]),
}

/// A game's classes, names, messages and rules. The order of registration never matters, except
/// that a later entry replaces an earlier one of the same name.
///
/// A mistake in registering is reported with the content's diagnostics.
#[derive(Clone)]
pub struct Registry {
    scale: Scale,
    dialect: Dialect,
    vocabulary: Vocabulary,
    classes: BTreeMap<Arc<str>, Class>,
    shown: BTreeSet<String>,
    /// Sorted by family and name.
    messages: Vec<MessageKind>,
    /// The types that [`message`](Self::message) was called for.
    declared_messages: BTreeSet<TypeId>,
    definition_kinds: BTreeMap<&'static str, DefinitionKind>,
    defined: BTreeMap<(&'static str, String), Defined>,
    facets: Vec<Facet>,
    rules: BTreeMap<&'static str, Rule>,
    templates: BTreeMap<String, Rule>,
    world_modules: BTreeMap<&'static str, ModuleKind<Simulation>>,
    versions: BTreeMap<String, u32>,
    pub(crate) showing: Showing,
}

impl Default for Registry {
    fn default() -> Self {
        Self::new()
    }
}

impl Registry {
    /// A registry with only what the engine itself needs, and no module class.
    pub fn new() -> Self {
        let mut registry = Self {
            scale: Scale::default(),
            dialect: Dialect::sage(),
            vocabulary: Vocabulary::default(),
            classes: BTreeMap::new(),
            shown: BTreeSet::new(),
            messages: Vec::new(),
            declared_messages: BTreeSet::new(),
            definition_kinds: BTreeMap::new(),
            defined: BTreeMap::new(),
            facets: Vec::new(),
            rules: BTreeMap::new(),
            templates: BTreeMap::new(),
            world_modules: BTreeMap::new(),
            versions: [("phalanx".to_owned(), RULES)].into(),
            showing: Showing::default(),
        };
        registry.keywords(kind::KEYWORDS).keywords(status::KEYWORDS).keywords(condition::KEYWORDS);
        registry.keywords(damage::KEYWORDS).keywords(death::KEYWORDS).keywords(rank::KEYWORDS);
        registry.declare::<Resource>("").definitions::<Upgrade>();
        registry.message::<Hit>().message::<Grant>().order::<Hit>().order::<Grant>();
        registry.message::<Created>().message::<Reconsider>().message::<Contact>();
        registry.message::<Revoke>();
        registry.message::<Death>().message::<Spawned>().message::<TeamChanged>();
        registry.effect::<Deposit>().effect::<ChangeTeam>().effect::<GrantToTeam>();
        event::register(&mut registry);
        crate::broadcast::register(&mut registry);
        crate::pose::register(&mut registry);
        showing::register(&mut registry);
        crate::simulation::casting::register(&mut registry);
        registry
    }

    /// Sets the tick rate and the size of a cell. A `Declare` block in content overrides them.
    pub fn scale(&mut self, scale: Scale) -> &mut Self {
        self.scale = scale;
        self
    }

    /// Adds a module class, and the messages and orders that it takes.
    pub fn class(&mut self, class: Class) -> &mut Self {
        self.dialect.class(class.name(), class.interfaces());
        for key in class.keys().iter().filter(|key| !key.children.is_empty()) {
            self.dialect.block(class.name(), key.name);
        }
        class.messages.iter().for_each(|&kind| self.add_message(kind));
        self.classes.insert(Arc::clone(&class.name), class);
        self
    }

    /// Names logic classes, separated by spaces, whose whole work is to show something and which
    /// the view carries out. They count towards [`Content::coverage`].
    pub fn shown(&mut self, classes: &str) -> &mut Self {
        self.shown.extend(classes.split_whitespace().map(str::to_owned));
        self
    }

    /// The classes that are left to the view, by name.
    pub fn shown_classes(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(String::as_str)
    }

    /// What files are read with, to add a format of descriptors or a kind of attachment.
    pub fn dialect_mut(&mut self) -> &mut Dialect {
        &mut self.dialect
    }

    /// Adds names that code knows as constants.
    pub fn keywords(&mut self, keywords: Keywords) -> &mut Self {
        self.vocabulary.add_fixed(keywords);
        self
    }

    /// Adds names, separated by spaces, that are only looked up at run time.
    pub fn declare<N: Name>(&mut self, names: &str) -> &mut Self {
        self.vocabulary.add_loose(N::DOMAIN, names.split_whitespace());
        self
    }

    /// Adds an order that no class obeys, so that objects refuse it.
    pub fn order<O: Order>(&mut self) -> &mut Self {
        self.add_message(MessageKind::order::<O>());
        self
    }

    /// Adds a type of effect.
    pub fn effect<E: Effect>(&mut self) -> &mut Self {
        self.add_message(MessageKind::effect::<E>());
        self
    }

    /// Adds a type of event.
    pub fn event<E: Event>(&mut self) -> &mut Self {
        self.add_message(MessageKind::event::<E>());
        self
    }

    /// Adds a type of message that no class needs to hear, or that is also an order, an effect or
    /// an event. Any other message is added by the classes that hear it.
    pub fn message<M: State>(&mut self) -> &mut Self {
        self.declared_messages.insert(TypeId::of::<M>());
        self.add_message(MessageKind::message::<M>());
        self
    }

    /// Says which type a saved world module of this name is. This does not create the module.
    ///
    /// A type that derives `State` is found without this. It is for one that has type parameters or
    /// a hand-written `State`, for one of two with the same name, and for one in a static library,
    /// which a C linker may leave out. If it is needed and missing, `step` fails and says so.
    pub fn world_module<M: WorldModule<Simulation>>(&mut self) -> &mut Self {
        self.world_modules.insert(M::NAME, ModuleKind::of::<M>());
        self
    }

    /// States the version of a game's rules, for recordings and peers to compare. They see for
    /// themselves that classes or state differ. Raise this when only the code of a hook has changed.
    pub fn rules(&mut self, name: &str, version: u32) -> &mut Self {
        self.versions.insert(name.to_owned(), version);
        self
    }

    /// Reads content's top-level blocks of a kind, such as `Weapon Name ... End`.
    pub fn definitions<D: Definition>(&mut self) -> &mut Self {
        let keyword = D::KEYWORD;
        self.add_block(keyword, D::REPEAT, &D::keys());
        self.definition_kinds.insert(keyword, DefinitionKind::named::<D>());
        self
    }

    /// Adds a definition from code. Content's block of the same name replaces it.
    pub fn define<D: Definition>(&mut self, name: &str, definition: D) -> &mut Self {
        self.defined.insert((D::KEYWORD, name.to_owned()), Arc::new(definition));
        self.definitions::<D>()
    }

    /// Reads a nameless top-level block, such as `GameData`, for [`Setup::globals`].
    pub fn globals<G: Params + Send + Sync + 'static>(
        &mut self,
        keyword: &'static str,
    ) -> &mut Self {
        self.add_block(keyword, Repeat::Patch, &G::keys());
        self.definition_kinds.insert(keyword, DefinitionKind::nameless::<G>());
        self
    }

    /// Reads a facet for every template, from the keys directly inside `Object`.
    pub fn facet<F: Params + Send + Sync + 'static>(&mut self) -> &mut Self {
        let read = |setup: &mut Setup<'_>, entries: &[Entry]| {
            let facet = setup.read::<F>(entries);
            setup.set_facet(facet);
        };
        self.facets.retain(|facet| facet.id != TypeId::of::<F>());
        self.facets.push(Facet {
            id: TypeId::of::<F>(),
            name: type_name::<F>(),
            keys: F::keys,
            read,
        });
        // Reading can number new names, so its order must not be that of registration.
        self.facets.sort_by_key(|facet| facet.name);
        self
    }

    /// Adds a rule that runs on every template after its declared modules, for instance to attach
    /// an implicit module. Rules run in the order of their names.
    pub fn rule(
        &mut self,
        name: &'static str,
        rule: impl Fn(&mut Setup<'_>) + Send + Sync + 'static,
    ) -> &mut Self {
        self.rules.insert(name, Arc::new(rule));
        self
    }

    /// Defines a template in code. If content has one of that name, this adds to it.
    pub fn template(
        &mut self,
        name: &str,
        define: impl Fn(&mut Setup<'_>) + Send + Sync + 'static,
    ) -> &mut Self {
        self.templates.insert(name.to_owned(), Arc::new(define));
        self
    }

    /// The vocabulary that content is read with, for a view that reads the same files.
    pub fn dialect(&self) -> &Dialect {
        &self.dialect
    }

    /// The classes, by name.
    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.values()
    }

    /// Reads layers of content, lowest first, and compiles them.
    ///
    /// This reports every problem rather than failing at the first: see [`Content::diagnostics`].
    /// A simulation refuses content that has errors.
    pub fn load(&self, layers: &[Layer]) -> Arc<Content> {
        Arc::new(compile::compile(self, layers))
    }

    pub(crate) fn class_of(&self, module: TypeId) -> Option<&Class> {
        self.classes.values().find(|class| class.module == module)
    }

    pub(crate) fn message_kinds(&self) -> &[MessageKind] {
        &self.messages
    }

    fn add_message(&mut self, kind: MessageKind) {
        if !self.messages.iter().any(|each| each.id == kind.id && each.family == kind.family) {
            let name = |kind: &MessageKind| (kind.family, kind.state_name);
            self.messages
                .insert(self.messages.partition_point(|each| name(each) < name(&kind)), kind);
        }
    }

    fn add_block(&mut self, keyword: &str, repeat: Repeat, keys: &[Key]) {
        self.dialect.definition(keyword, repeat);
        for key in keys.iter().filter(|key| !key.children.is_empty()) {
            self.dialect.block(keyword, key.name);
        }
    }
}
