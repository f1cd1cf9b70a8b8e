//! A template while it is put together.

use std::any::{Any, TypeId, type_name};

use std::mem;
use std::sync::Arc;

use phalanx_content::{Diagnostic, Diagnostics, Entry, Location, ModuleSource, Params, Reader};
use phalanx_ecs::plain::{Plain, TypeKey};
use phalanx_ecs::state::{Symbols, hash_name};
use phalanx_ecs::{Column, Layout, State, StateType};

use super::{
    AnyModule, CarryOver, Class, Definitions, Dispatch, DispatcherType, Facets, HookId,
    InstalledHook, Interface, Module, ModuleInfo, OwnColumns, Parser, PartColumn, PartType,
    Published, Registry, Schedule, Slot, Spawned, Template, TemplateId, Wake, Watch, find_facet,
    part_bit,
};
use crate::base::{
    Definition, Extensions, Flags, Geometry, Heading, Id, Kind, Name, NameTable, Part, Position,
    Scale, Status, Team, Tick, find_name,
};
use crate::grid::Tag;
use crate::mail::{Category, KindId};

/// The most modules that one template may have.
const MAX_MODULES: usize = 4096;

/// What all templates are compiled against.
pub(crate) struct Compilation<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) sources: &'a phalanx_content::Library,
    /// The dispatchers in running order, each with the kind of its message.
    pub(crate) dispatchers: &'a [(KindId, DispatcherType)],
    pub(crate) definitions: &'a Definitions,
    pub(crate) name_table: &'a mut NameTable,
    pub(crate) diagnostics: &'a mut Diagnostics,
}

/// A module that has been installed, and is not yet bound to the finished layout.
struct Staged<'a> {
    class: &'a Class,
    tag: Arc<str>,
    key: u64,
    module: Box<dyn AnyModule>,
    columns: OwnColumns,
}

/// A column that an [`Interface`] keeps for one module, beside that module's own state.
pub struct ModuleColumn<T>(pub(crate) Column<T>);

impl<T> Clone for ModuleColumn<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for ModuleColumn<T> {}

/// A template being compiled, as modules and [rules](Registry::template_rule) see it.
///
/// Facets are read first. Then each declared module is installed, in order, and then the rules run.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// let mut registry = Registry::new();
/// registry.template("Crate", |setup| setup.set_part(Health::full(40.0)));
/// registry.template_rule("toughen", |setup| {
///     if let Some(&health) = setup.part::<Health>() {
///         setup.set_part(Health::full(health.max * 2.0));
///     }
/// });
/// assert_eq!(registry.load(&[]).templates()[0].part(), Some(&Health::full(80.0)));
/// ```
pub struct Setup<'a> {
    shared: Compilation<'a>,
    location: Option<Location>,
    geometry: Geometry,
    facets: Facets,
    layout: Layout,
    state_types: Vec<StateType>,
    pub(crate) parts: Vec<PartColumn>,
    published: Vec<Published>,
    modules: Vec<ModuleInfo>,
    staged: Vec<Staged<'a>>,
    hooks: Vec<InstalledHook>,
    /// The name of the state column of the module being installed.
    pub(crate) key: String,
    /// What the module being installed wants to be woken by.
    pub(crate) watching: Vec<Watch>,
    watchers: Vec<(Watch, u16)>,
    carry_overs: Vec<CarryOver>,
    pub(crate) extensions: Extensions,
    pub(crate) contacts: Tag,
    in_grid: bool,
    pub(crate) variations: Vec<TemplateId>,
    pub(crate) reskin_of: Option<TemplateId>,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(shared: Compilation<'a>, name: &str, location: Option<Location>) -> Self {
        let mut setup = Self {
            shared,
            location,
            geometry: Geometry::blank(),
            facets: Facets::default(),
            layout: Layout::new(name),
            state_types: Vec::new(),
            parts: Vec::new(),
            published: Vec::new(),
            modules: Vec::new(),
            staged: Vec::new(),
            watching: Vec::new(),
            watchers: Vec::new(),
            carry_overs: Vec::new(),
            hooks: Vec::new(),
            key: String::new(),
            extensions: Extensions::default(),
            contacts: Tag::default(),
            in_grid: true,
            variations: Vec::new(),
            reskin_of: None,
        };
        // In the order of `columns`.
        setup.set_part(Position::default());
        setup.set_part(Team::NEUTRAL);
        setup.set_part(Flags::<Kind>::new());
        setup.set_part(Flags::<Status>::new());
        setup.set_part(Heading::default());
        setup
    }

    /// The template's name.
    pub fn name(&self) -> &str {
        self.layout.name()
    }

    /// The tick rate and the size of a cell.
    pub fn scale(&self) -> Scale {
        self.shared.name_table.scale
    }

    /// Its size and shape.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Sets its size and shape. A negative or infinite size is an error.
    pub fn set_geometry(&mut self, geometry: Geometry) {
        let sizes = [geometry.major_radius, geometry.minor_radius, geometry.height];
        if sizes.iter().all(|size| (0.0..=1e7).contains(size)) {
            self.geometry = geometry;
        } else {
            let message = format!("the geometry of `{}` must be from 0 to 10,000,000", self.name());
            self.diagnose(Diagnostic::error(message));
        }
    }

    /// Whether its objects start with a `KindOf` flag.
    pub fn is(&self, kind: Id<Kind>) -> bool {
        self.part::<Flags<Kind>>().is_some_and(|kinds| kinds.has(kind))
    }

    /// Makes its objects start with a flag: a kind, a status, a condition or any other.
    pub fn add_flag<N: Name>(&mut self, flag: Id<N>) {
        let mut flags = self.part::<Flags<N>>().cloned().unwrap_or_default();
        flags.insert(flag);
        self.set_part(flags);
    }

    /// The value that its objects start with for a part, if they have it so far.
    pub fn part<P: Part>(&self) -> Option<&P> {
        self.layout.prototype()
    }

    /// Gives its objects a part, starting with this value.
    pub fn set_part<P: Part>(&mut self, value: P) {
        let column = self.layout.set(value);
        if column.index() == self.state_types.len() {
            self.state_types.push(StateType::of::<P>());
            let published = P::PUBLISHED.then(|| Published::of(column));
            self.add_part(P::NAME, column.index(), Some(PartType::of::<P>()), published);
            self.carry_overs.push(|world, id, layouts| {
                if let ([Some(old), Some(new)], Some(part)) =
                    (layouts.map(Layout::prototype), world.get_mut::<P>(id))
                {
                    part.carry_over(old, new);
                }
            });
        }
    }

    /// Data that belongs to the template as a whole.
    pub fn facet<F: 'static>(&self) -> Option<&F> {
        find_facet(&self.facets)
    }

    /// Adds or replaces a facet.
    pub fn set_facet<F: Send + Sync + 'static>(&mut self, facet: F) {
        self.facets.insert(TypeId::of::<F>(), phalanx_ecs::AnyBox::new(facet));
    }

    /// Keeps its objects out of [`View::near`](crate::View::near) and of contacts, which makes
    /// debris nearly free.
    pub fn leave_grid(&mut self) {
        self.in_grid = false;
    }

    /// Has the module being installed woken when a sibling [signals](crate::Context::signal) a
    /// part.
    pub fn wake_on<P: Part>(&mut self) {
        self.watching.push((TypeId::of::<P>(), 0));
    }

    /// The text of all content, for a module that needs a script or another template's source.
    pub fn sources(&self) -> &'a phalanx_content::Library {
        self.shared.sources
    }

    /// The vocabulary that content was read with.
    pub fn dialect(&self) -> &'a phalanx_content::Dialect {
        self.shared.registry.dialect()
    }

    /// The id of a template, a definition or a keyword.
    pub fn find<N: Name>(&self, name: &str) -> Option<Id<N>> {
        find_name(&self.shared.name_table.symbols, N::DOMAIN, N::SPELLING, name).map(Id::from_index)
    }

    /// The name behind an id.
    pub fn name_of<N: Name>(&self, id: Id<N>) -> &str {
        self.shared.name_table.symbols.name(N::DOMAIN, id.index() as u32).unwrap_or_default()
    }

    /// A definition, to keep in a module's parameters.
    pub fn definition<D: Definition>(&self, id: Id<D>) -> Option<Arc<D>> {
        self.shared.definitions.get(id).cloned()
    }

    /// The [globals](Registry::globals) of a type, or its defaults if it is not registered.
    pub fn globals<G: Params + Send + Sync + 'static>(&self) -> Arc<G> {
        self.shared.definitions.globals().cloned().unwrap_or_else(|| Arc::new(G::blank()))
    }

    /// Its logic modules so far, inert ones included.
    pub fn modules(&self) -> &[ModuleInfo] {
        &self.modules
    }

    /// The parameters of its last module of type `M`.
    pub fn module<M: Module>(&self) -> Option<&M> {
        self.staged.iter().rev().find_map(|staged| (&*staged.module as &dyn Any).downcast_ref())
    }

    /// Whether one of its modules so far has an interface.
    pub fn has_interface<I: Interface>(&self) -> bool {
        self.hooks.iter().any(|hook| hook.topic == TypeKey::of::<I>())
    }

    /// Adds a column for the module being installed, named after it and `name`. An interface calls
    /// this from [`Implements::terms`], once for each name.
    pub fn module_column<T: State>(&mut self, name: &str, start: T) -> ModuleColumn<T> {
        ModuleColumn(self.add_column(&format!("{}#{name}", self.key), start))
    }

    /// Adds a module, whose class must be registered.
    pub fn attach<M: Module>(&mut self, tag: &str, module: M) {
        self.attach_any(tag, Box::new(module), type_name::<M>());
    }

    /// Reads the keys of `P` from some lines of content, passing over the others.
    pub fn read<P: Params>(&mut self, entries: &[Entry]) -> P {
        self.reader().read_known(entries)
    }

    /// Reports a problem. Unless it has a place, it is shown at the head of the template.
    pub fn diagnose(&mut self, diagnostic: Diagnostic) {
        self.shared.diagnostics.push(match &self.location {
            Some(head) if diagnostic.location().is_none() => diagnostic.at(head.clone()),
            _ => diagnostic,
        });
    }

    pub(crate) fn definitions<D: Definition>(&self) -> &[Arc<D>] {
        self.shared.definitions.all()
    }

    pub(crate) fn obeys_orders(&self) -> bool {
        let mut taken = self.staged.iter().flat_map(|staged| &staged.class.messages);
        taken.any(|kind| kind.category == Category::Order)
    }

    pub(crate) fn require_part<P: Part>(setup: &mut Setup<'_>) {
        if setup.part::<P>().is_none() {
            setup.set_part(P::default());
        }
    }

    pub(crate) fn registry(&self) -> &'a Registry {
        self.shared.registry
    }

    /// The names that content has given so far.
    pub fn symbols(&self) -> &Symbols {
        &self.shared.name_table.symbols
    }

    pub(crate) fn set_plain_part(&mut self, start: Plain, is_published: bool) {
        let (name, count) = (start.of().name(), self.state_types.len());
        if self.add_plain_column(name, start) == Some(count) {
            self.add_part(name, count, None, is_published.then(|| Published::plain(count)));
        }
    }

    pub(crate) fn add_plain_column(&mut self, key: &str, start: Plain) -> Option<usize> {
        let of = start.of();
        let Ok(column) = self.layout.add_plain(key, start) else {
            let message = format!("`{}` has two columns named `{key}`", self.name());
            self.diagnose(Diagnostic::error(message));
            return None;
        };
        self.state_types
            .extend((column == self.state_types.len()).then(|| StateType::of_plain(of)));
        Some(column)
    }

    fn add_part(
        &mut self,
        name: &'static str,
        column: usize,
        typed: Option<&'static PartType>,
        published: Option<Published>,
    ) {
        let place = published.map(|_| self.published.len());
        self.parts.push(PartColumn { name, column, published: place, typed });
        self.published.extend(published);
    }

    fn attach_any(&mut self, tag: &str, module: Box<dyn AnyModule>, type_name: &str) {
        match self.shared.registry.class_of((&*module as &dyn Any).type_id()) {
            Some(class) => self.install(class, tag, None, module),
            None => self.diagnose(Diagnostic::error(format!(
                "`{type_name}` is attached to `{}`, but its class is not registered",
                self.name()
            ))),
        }
    }

    pub(crate) fn reader(&mut self) -> Reader<'_> {
        Reader::new(self.shared.diagnostics, self.shared.name_table)
    }

    /// Adds a module from content. It is inert if its class cannot read it.
    pub(crate) fn declare(&mut self, class: Option<&'a Class>, source: &ModuleSource) {
        let parsed = class.and_then(|class| {
            let (entries, name, reader) = (source.entries(), class.name(), &mut self.reader());
            match class.parser.as_ref()? {
                Parser::Params(parse) => Some((class, parse(entries, name, reader))),
                Parser::Custom(parse) => Some((class, parse(entries, name, reader))),
            }
        });
        match parsed {
            Some((class, staged)) => self.install(class, source.tag(), Some(source), staged),
            None => self.modules.push(ModuleInfo {
                class: source.class().into(),
                tag: source.tag().into(),
                source: Some(source.clone()),
                slot: None,
            }),
        }
    }

    pub(crate) fn add_column<T: State>(&mut self, key: &str, prototype: T) -> Column<T> {
        self.state_types.push(StateType::of::<T>());
        self.layout.add_keyed(key, prototype).expect("`install` keeps the keys of modules unique")
    }

    fn install(
        &mut self,
        class: &'a Class,
        tag: &str,
        source: Option<&ModuleSource>,
        mut module: Box<dyn AnyModule>,
    ) {
        let name = self.name();
        if self.modules.len() == MAX_MODULES {
            let message = format!("`{name}` has more than {MAX_MODULES} modules");
            return self.diagnose(Diagnostic::error(message));
        }
        // Real mods repeat tags, and both modules then count.
        let twins =
            self.modules.iter().filter(|each| each.class == class.name && &*each.tag == tag);
        let key = match twins.count() {
            0 => Template::state_key(&class.name, tag),
            earlier => Template::state_key(&class.name, &format!("{tag} ({})", earlier + 1)),
        };
        let (index, tag) = (self.modules.len(), Arc::<str>::from(tag));
        let (name, source) = (Arc::clone(&class.name), source.cloned());
        self.modules.push(ModuleInfo { class: name, tag: Arc::clone(&tag), source, slot: None });

        // A module may attach others while it is installed.
        let outer = (mem::take(&mut self.watching), mem::replace(&mut self.key, key.clone()));
        module.set_up(self);
        class.parts.iter().filter(|part| part.is_required).for_each(|part| (part.of.require)(self));
        let state = module.add_state(&key, self);

        let sleeper = class.updates.last().map(|it| it.0).filter(|schedule| schedule.sleeps);
        let first = |schedule: Schedule| if schedule.starts_asleep { Tick::NEVER } else { Tick(0) };
        let wake = sleeper.map(|schedule| self.module_column("wake", Wake(first(schedule))).0);
        let terms = class.hooks.iter().map(|hook| hook.terms.map(|terms| terms(&*module, self)));
        let terms: Vec<_> = terms.collect();

        let slot = self.staged.len() as u16;
        self.hooks.extend((0..).zip(&class.hooks).zip(terms).map(|((index, hook), terms)| {
            InstalledHook { topic: hook.topic, id: HookId { slot, index }, terms }
        }));
        self.watchers.extend(self.watching.iter().map(|&part| (part, slot)));
        (self.watching, self.key) = outer;
        self.modules[index].slot = Some(slot);
        let (key, columns) = (hash_name(&key), OwnColumns { state, wake });
        self.staged.push(Staged { class, tag, key, module, columns });
    }

    pub(crate) fn finish(mut self, id: TemplateId) -> Template {
        let bound = mem::take(&mut self.staged).into_iter().map(|staged| self.bind(staged));
        let slots = bound.collect::<Result<Vec<_>, _>>().unwrap_or_else(|class| {
            let message = format!("the {class} of `{}` cannot borrow its parts", self.name());
            self.diagnose(Diagnostic::error(message));
            self.hooks.clear();
            Vec::new()
        });
        self.check_column_names();
        let mut template = Template {
            id,
            location: self.location,
            geometry: self.geometry,
            radius: self.geometry.circle_radius(),
            sphere_radius: self.geometry.sphere_radius(),
            facets: self.facets,
            modules: self.modules,
            state_types: self.state_types,
            parts: self.parts,
            published: self.published,
            hooks: self.hooks,
            dispatch: Dispatch::default(),
            watchers: self.watchers,
            carry_overs: self.carry_overs,
            current_order: self.layout.find(),
            extensions: self.extensions,
            variations: self.variations,
            reskin_of: self.reskin_of,
            in_grid: self.in_grid,
            contacts: self.contacts,
            moves: slots.iter().any(|slot| slot.writes & part_bit(0) != 0),
            slots,
            maker: self.layout.find(),
            layout: Arc::new(self.layout),
        };
        let Compilation { registry, dispatchers, .. } = self.shared;
        template.dispatch = Dispatch::new(&template, registry.message_kinds(), dispatchers);
        template
    }

    /// Binds a module to the finished layout. The error is the name of its class.
    fn bind(&self, staged: Staged<'a>) -> Result<Slot, &'a str> {
        let Staged { class, tag, key, module, columns } = staged;
        let is_written = |id| class.parts.iter().any(|part| part.id == id && part.is_written);
        let written = self.published.iter().enumerate().filter(|(_, part)| is_written(part.id));
        Ok(Slot {
            key,
            class: Arc::clone(&class.name),
            tag,
            bound: module.bind(columns, &self.layout).ok_or(class.name())?,
            hooks: class.hooks.iter().map(|hook| hook.call).collect(),
            update: class.updates.last().copied(),
            wake: columns.wake,
            writes: written.fold(0, |mask, (index, _)| mask | part_bit(index)),
            hears_spawned: class.hooks.iter().any(|hook| hook.topic == TypeKey::of::<Spawned>()),
        })
    }

    /// Parts are hashed and saved by name, so two types cannot share one.
    fn check_column_names(&mut self) {
        let mut names: Vec<_> = self.parts.iter().map(|part| part.name).collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            let message = format!("`{}` has two parts named `{}`", self.name(), pair[0]);
            self.diagnose(
                Diagnostic::error(message).help("rename one with `#[state(name = \"..\")]`"),
            );
        }
    }
}
