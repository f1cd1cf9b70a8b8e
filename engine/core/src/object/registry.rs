//! Everything that a game adds to the engine, and the content compiled with it.

use std::any::{Any, TypeId, type_name};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use phalanx_content::{Diagnostic, Dialect, Entry, Key, Params, Repeat};
use phalanx_ecs::state::Domain;
use phalanx_ecs::{Constraints, State};

use super::{
    Class, Content, DeclaredNames, Defined, DefinitionKind, Definitions, Dispatcher,
    DispatcherType, Event, Setup,
};
use crate::base::{Definition, Extensions, Id, Keywords, Name, Scale};
use crate::mail::{Category, MessageKind, downcast};

pub(crate) type Rule = Arc<dyn Fn(&mut Setup<'_>) + Send + Sync>;

type Amendment = Arc<dyn Fn(&mut Definitions) + Send + Sync>;

/// Reads some of the keys directly inside `Object`.
#[derive(Clone, Copy)]
pub(crate) struct KeyReader {
    id: TypeId,
    name: &'static str,
    pub(crate) keys: fn() -> Vec<Key>,
    pub(crate) read: fn(&mut Setup<'_>, &[Entry]),
}

/// A game's classes, names, messages and rules. The order of registration never matters, except
/// that a later entry replaces an earlier one of the same name.
///
/// A mistake in registering is reported with the content's diagnostics.
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_core::{Resource, Scale};
///
/// let mut registry = Registry::new();
/// registry.scale(Scale::new(60, 1.0)).declare::<Resource>("WOOD STONE");
/// registry.template("Tree", |setup| setup.set_part(Health::full(30.0)));
///
/// let content = registry.load(&[]);
/// assert!(content.diagnostics().is_empty() && content.find::<Resource>("WOOD").is_some());
/// ```
#[derive(Clone)]
pub struct Registry {
    pub(crate) aliases: Vec<(Domain, &'static str, u32)>,
    pub(crate) content_checks: BTreeMap<&'static str, fn(&Content) -> Vec<Diagnostic>>,
    pub(crate) scale: Scale,
    pub(crate) dialect: Dialect,
    pub(crate) declared_names: DeclaredNames,
    pub(crate) classes: BTreeMap<Arc<str>, Class>,
    pub(crate) shown: BTreeSet<String>,
    /// Every type of message, sorted by category and name.
    pub(crate) messages: Vec<MessageKind>,
    /// The types that [`message`](Self::message) was called for.
    pub(crate) declared_messages: BTreeSet<TypeId>,
    pub(crate) dispatchers: BTreeMap<&'static str, (Constraints, DispatcherType)>,
    /// The code of each reason for a refusal, by its text.
    pub(crate) refusals: BTreeMap<&'static str, &'static str>,
    pub(crate) definition_kinds: BTreeMap<&'static str, DefinitionKind>,
    pub(crate) defined: BTreeMap<(&'static str, String), Defined>,
    pub(crate) amendments: BTreeMap<&'static str, Amendment>,
    pub(crate) key_readers: Vec<KeyReader>,
    /// What is read of a module whose class is not simulated, so that its names are still checked.
    pub(crate) inert_readers: Vec<fn(&mut Setup<'_>, &[Entry])>,
    pub(crate) template_rules: BTreeMap<&'static str, (Constraints, Rule)>,
    /// What the engine does to a template after all rules.
    pub(crate) last_rules: Vec<fn(&mut Setup<'_>)>,
    pub(crate) templates: BTreeMap<String, Rule>,
    pub(crate) versions: BTreeMap<String, u32>,
    pub(crate) extensions: Extensions,
}

impl Registry {
    /// A registry that lacks even what the engine needs.
    pub(crate) fn empty() -> Self {
        Self {
            aliases: Vec::new(),
            content_checks: BTreeMap::new(),
            scale: Scale::default(),
            dialect: Dialect::new(),
            declared_names: DeclaredNames::default(),
            classes: BTreeMap::new(),
            shown: BTreeSet::new(),
            messages: Vec::new(),
            declared_messages: BTreeSet::new(),
            dispatchers: BTreeMap::new(),
            refusals: BTreeMap::new(),
            definition_kinds: BTreeMap::new(),
            defined: BTreeMap::new(),
            amendments: BTreeMap::new(),
            key_readers: Vec::new(),
            inert_readers: Vec::new(),
            template_rules: BTreeMap::new(),
            last_rules: Vec::new(),
            templates: BTreeMap::new(),
            versions: BTreeMap::new(),
            extensions: Extensions::default(),
        }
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
        class.needs.iter().for_each(|register| register(self));
        self.classes.insert(Arc::clone(&class.name), class);
        self
    }

    /// Names logic classes, separated by spaces, whose whole work is to show something and which
    /// the view carries out. [`Content::coverage`] counts them apart.
    pub fn shown(&mut self, classes: &str) -> &mut Self {
        self.shown.extend(classes.split_whitespace().map(str::to_owned));
        self
    }

    /// The classes that are left to the view, by name.
    pub fn shown_classes(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(String::as_str)
    }

    /// What files are read with. A new registry has the [plain dialect](Dialect::new).
    pub fn dialect_mut(&mut self) -> &mut Dialect {
        &mut self.dialect
    }

    /// Adds names that code knows as constants.
    pub fn keywords(&mut self, keywords: Keywords) -> &mut Self {
        self.declared_names.add_fixed(keywords);
        self
    }

    /// Adds names, separated by spaces, that are only looked up at run time.
    pub fn declare<N: Name>(&mut self, names: &str) -> &mut Self {
        self.declared_names.add_loose(N::DOMAIN, names.split_whitespace());
        self
    }

    /// Lets `Declare` blocks add names of a kind under a second key.
    pub fn declare_under<N: Name>(&mut self, key: &'static str) -> &mut Self {
        self.declared_names.add_key(key, N::DOMAIN);
        self
    }

    /// Adds a type of event.
    pub fn event<E: Event>(&mut self) -> &mut Self {
        let text: fn(&dyn Any) -> String =
            |event| E::WARNING.map(|text| text(downcast(event))).unwrap_or_default();
        let warning = E::WARNING.and(Some(text));
        self.declared_messages.extend(E::HEARD.then(TypeId::of::<E>));
        self.add_message(MessageKind { warning, ..MessageKind::of::<E>(Category::Event) });
        self
    }

    /// Adds a type of message that no class needs to hear, or that is also an order, an effect or
    /// an event. Any other message is added by the classes that hear it.
    pub fn message<M: State>(&mut self) -> &mut Self {
        self.declared_messages.insert(TypeId::of::<M>());
        self.add_message(MessageKind::of::<M>(Category::Message));
        self
    }

    /// Adds a dispatcher, and the type of its message. Those of one message run in the order of
    /// their names, unless the result says otherwise. The engine's are `create` and
    /// `upgrade at start` for [`Created`], and `hit`, `collide`, `grant`, `revoke` and
    /// `reconsider`.
    pub fn dispatcher<D: Dispatcher>(&mut self, name: &'static str) -> &mut Constraints {
        let dispatcher = DispatcherType {
            message: MessageKind::of::<D::Message>(Category::Message),
            instead: Some(D::INSTEAD),
            prefetches: D::PREFETCHES,
            new: |template| Some(Box::new(D::new(template)?)),
        };
        self.add_dispatcher(name, dispatcher)
    }

    /// Lets content write another word for a keyword.
    pub fn alias<N: Name>(&mut self, word: &'static str, keyword: Id<N>) -> &mut Self {
        self.aliases.push((N::DOMAIN, word, keyword.index() as u32));
        self
    }

    /// Adds a check that runs once all templates are compiled, for mistakes that no single one shows.
    /// It replaces any of the same name.
    pub fn content_check(
        &mut self,
        name: &'static str,
        check: fn(&Content) -> Vec<Diagnostic>,
    ) -> &mut Self {
        self.content_checks.insert(name, check);
        self
    }

    /// Adds reasons for refusing an order, as [`refusals!`](crate::refusals) lists them.
    pub fn refusals(&mut self, reasons: &[(&'static str, &'static str)]) -> &mut Self {
        self.refusals.extend(reasons.iter().map(|&(code, text)| (text, code)));
        self
    }

    /// States the version of a game's rules, for recordings and peers to compare. They see for
    /// themselves that classes or state differ. Raise this when only the code of a hook has
    /// changed.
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
        self.dialect.nameless_definition(keyword);
        self.add_block(keyword, Repeat::Patch, &G::keys());
        self.definition_kinds.insert(keyword, DefinitionKind::nameless::<G>());
        self
    }

    /// Lets some [globals](Self::globals) add to each definition of a kind, before any template
    /// sees it. Amendments run in the order of their names.
    pub fn amend<D: Definition + Clone, G: 'static>(
        &mut self,
        name: &'static str,
        amend: fn(&G, Id<D>, D) -> D,
    ) -> &mut Self {
        self.amendments.insert(name, Arc::new(move |definitions| definitions.amend(amend)));
        self
    }

    /// Reads a facet for every template, from the keys directly inside `Object`. A facet is data
    /// that belongs to a template as a whole, such as its price, and not to one of its modules.
    pub fn facet<F: Params + Send + Sync + 'static>(&mut self) -> &mut Self {
        self.template_keys::<F>(|setup, entries| {
            let facet = setup.read::<F>(entries);
            setup.set_facet(facet);
        })
    }

    /// Adds a rule that runs on every template after its declared modules, for instance to attach
    /// an implicit module. Rules run in the order of their names, unless the result says otherwise:
    /// `registry.template_rule("late", rule).after("early")`.
    pub fn template_rule(
        &mut self,
        name: &'static str,
        rule: impl Fn(&mut Setup<'_>) + Send + Sync + 'static,
    ) -> &mut Constraints {
        self.add_template_rule(name, Arc::new(rule))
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

    /// The keys of the blocks that begin with a keyword, such as `Weapon`.
    pub fn definition_keys(&self, keyword: &str) -> Option<Vec<phalanx_content::Key>> {
        self.definition_kinds.get(keyword).map(|kind| (kind.keys)())
    }

    /// The classes, by name.
    pub fn classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.values()
    }

    pub(crate) fn class_of(&self, module: TypeId) -> Option<&Class> {
        self.classes.values().find(|class| class.module == module)
    }

    pub(crate) fn message_kinds(&self) -> &[MessageKind] {
        &self.messages
    }

    /// Has the keys of `P` accepted directly inside `Object`, and `read` called for each template.
    pub(crate) fn template_keys<P: Params + 'static>(
        &mut self,
        read: fn(&mut Setup<'_>, &[Entry]),
    ) -> &mut Self {
        let (id, name) = (TypeId::of::<P>(), type_name::<P>());
        self.add_key_reader(KeyReader { id, name, keys: P::keys, read })
    }

    pub(crate) fn add_message(&mut self, kind: MessageKind) {
        if !self.messages.iter().any(|each| each.id == kind.id && each.category == kind.category) {
            let name = |kind: &MessageKind| (kind.category, kind.state_name);
            self.messages
                .insert(self.messages.partition_point(|each| name(each) < name(&kind)), kind);
        }
    }

    pub(crate) fn add_dispatcher(
        &mut self,
        name: &'static str,
        new: DispatcherType,
    ) -> &mut Constraints {
        self.add_message(new.message);
        &mut self.dispatchers.entry(name).insert_entry((Constraints::new(name), new)).into_mut().0
    }

    fn add_template_rule(&mut self, name: &'static str, rule: Rule) -> &mut Constraints {
        &mut self
            .template_rules
            .entry(name)
            .insert_entry((Constraints::new(name), rule))
            .into_mut()
            .0
    }

    fn add_key_reader(&mut self, reader: KeyReader) -> &mut Self {
        self.key_readers.retain(|each| each.id != reader.id);
        self.key_readers.push(reader);
        // Reading can number new names, so its order must not be that of registration.
        self.key_readers.sort_by_key(|each| each.name);
        self
    }

    fn add_block(&mut self, keyword: &str, repeat: Repeat, keys: &[Key]) {
        self.dialect.definition(keyword, repeat);
        for key in keys.iter().filter(|key| !key.children.is_empty()) {
            self.dialect.block(keyword, key.name);
        }
    }
}
