//! A template while it is put together.

use std::any::{Any, TypeId, type_name};
use std::collections::BTreeMap;
use std::sync::Arc;

use phalanx_content::{Diagnostic, Diagnostics, Entry, Location, ModuleSource, Params, Reader};
use phalanx_ecs::state::{Shape, StateType};
use phalanx_ecs::{Column, Layout, State, WorldModule};

use super::{Dispatch, Farewell, ModuleInfo, ModuleRequest, Slot, Template, TemplateId, part_bit};
use crate::module::{Admit, Needs, Staged, Topic};
use crate::names::{self, Lexicon};
use crate::registry::Definitions;
use crate::view::Published;
use crate::{
    Class, Definition, Flags, Geometry, Heading, Id, Kind, Module, Name, Part, Position, Registry,
    Scale, Simulation, Spawned, Status, Team, Upgrade,
};

/// The most modules that one template may have.
const MAX_MODULES: usize = 4096;

/// What all templates are compiled against.
pub(crate) struct Library<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) sources: &'a phalanx_content::Library,
    pub(crate) definitions: &'a Definitions,
    pub(crate) lexicon: &'a mut Lexicon,
    pub(crate) diagnostics: &'a mut Diagnostics,
}

/// A template being compiled, as modules and [rules](Registry::rule) see it.
///
/// Facets are read first. Then each declared module is installed, in order, and then the rules run.
pub struct Setup<'a> {
    library: Library<'a>,
    location: Option<Location>,
    geometry: Geometry,
    facets: Vec<(TypeId, Box<dyn Any + Send + Sync>)>,
    layout: Layout,
    state_types: Vec<StateType>,
    pub(crate) shapes: BTreeMap<usize, Shape>,
    published: Vec<Published>,
    modules: Vec<ModuleInfo>,
    staged: Vec<(Box<dyn Staged>, Needs)>,
    /// What the module being installed wants to be woken by.
    watching: Vec<TypeId>,
    watchers: Vec<(TypeId, u16)>,
    requests: Vec<ModuleRequest>,
    farewells: Vec<Farewell>,
    container: Option<(u16, Admit)>,
    in_grid: bool,
    pub(crate) variations: Vec<TemplateId>,
}

impl<'a> Setup<'a> {
    pub(crate) fn new(library: Library<'a>, name: &str, location: Option<Location>) -> Self {
        let mut setup = Self {
            library,
            location,
            geometry: Geometry::blank(),
            facets: Vec::new(),
            layout: Layout::new(name),
            state_types: Vec::new(),
            shapes: BTreeMap::new(),
            published: Vec::new(),
            modules: Vec::new(),
            staged: Vec::new(),
            watching: Vec::new(),
            watchers: Vec::new(),
            requests: Vec::new(),
            farewells: Vec::new(),
            container: None,
            in_grid: true,
            variations: Vec::new(),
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
        self.library.lexicon.scale
    }

    /// Its size and shape.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// Sets its size and shape. A negative or endless size is an error.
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
            self.published.extend(P::PUBLISHED.then(|| Published::of(column)));
        }
    }

    /// Data that belongs to the template as a whole.
    pub fn facet<F: 'static>(&self) -> Option<&F> {
        super::facet(&self.facets)
    }

    /// Adds or replaces a facet.
    pub fn set_facet<F: Send + Sync + 'static>(&mut self, facet: F) {
        self.facets.retain(|(id, _)| *id != TypeId::of::<F>());
        self.facets.push((TypeId::of::<F>(), Box::new(facet)));
    }

    /// Keeps its objects out of [`View::near`](crate::View::near) and of contacts, which makes
    /// debris nearly free.
    pub fn leave_grid(&mut self) {
        self.in_grid = false;
    }

    /// Has the module being installed woken when a sibling [signals](crate::Context::signal) a part.
    pub fn wake_on<P: Part>(&mut self) {
        self.watching.push(TypeId::of::<P>());
    }

    /// Has the module being installed hear the events of a type that its own object
    /// [announces](crate::Context::announce), on every channel and from its creation on.
    pub fn hear_own<E: crate::Broadcast>(&mut self) {
        self.watching.push(TypeId::of::<crate::Heard<E>>());
    }

    /// The text of all content, for a module that needs a script or another template's source.
    pub fn sources(&self) -> &'a phalanx_content::Library {
        self.library.sources
    }

    /// Has a world module created when the first object of this template is.
    pub fn request<M: WorldModule<Simulation>>(&mut self) {
        self.requests.push(ModuleRequest::of::<M>());
    }

    /// Has a function called for each of its objects just before it is gone, whether it died or
    /// not. The calls are serial and in id order, for world modules that keep track of objects.
    pub fn on_removal(&mut self, farewell: fn(&mut Simulation, crate::ObjectId)) {
        self.farewells.push(farewell);
    }

    /// The id of a template, a definition or a keyword.
    pub fn find<N: Name>(&self, name: &str) -> Option<Id<N>> {
        names::find(&self.library.lexicon.symbols, N::DOMAIN, N::SPELLING, name).map(Id::from_index)
    }

    /// A definition, to keep in a module's parameters.
    pub fn definition<D: Definition>(&self, id: Id<D>) -> Option<Arc<D>> {
        self.library.definitions.get(id).cloned()
    }

    /// The [globals](Registry::globals) of a type, or its defaults if it is not registered.
    pub fn globals<G: Params + Send + Sync + 'static>(&self) -> Arc<G> {
        self.library.definitions.globals().cloned().unwrap_or_else(|| Arc::new(G::blank()))
    }

    /// Its logic modules so far, inert ones included.
    pub fn modules(&self) -> &[ModuleInfo] {
        &self.modules
    }

    /// The parameters of its last module of type `M`.
    pub fn module<M: Module>(&self) -> Option<&M> {
        self.staged.iter().rev().find_map(|(module, _)| module.params().downcast_ref())
    }

    /// Whether one of its modules so far has the COLLIDE interface.
    pub fn collides(&self) -> bool {
        let mut topics = self.staged.iter().flat_map(|(_, needs)| &needs.topics);
        topics.any(|topic| matches!(topic, Topic::Collide { .. }))
    }

    /// Whether one of its modules so far has the CONTAIN interface.
    pub fn contains(&self) -> bool {
        self.container.is_some()
    }

    /// Adds a module, whose class must be registered.
    pub fn attach<M: Module>(&mut self, tag: &str, module: M) {
        let class = self.library.registry.class_of(TypeId::of::<M>());
        match class.and_then(|class| Some((class, class.factory.adopt(Box::new(module))?))) {
            Some((class, staged)) => self.install(class, tag, None, staged),
            None => self.diagnose(Diagnostic::error(format!(
                "`{}` is attached to `{}`, but its class is not registered",
                type_name::<M>(),
                self.name()
            ))),
        }
    }

    /// Reads the keys of `P` from some lines of content, passing over the others.
    pub fn read<P: Params>(&mut self, entries: &[Entry]) -> P {
        self.reader().read_known(entries)
    }

    /// Reports a problem. Unless it has a place, it is shown at the head of the template.
    pub fn diagnose(&mut self, diagnostic: Diagnostic) {
        self.library.diagnostics.push(match &self.location {
            Some(head) if diagnostic.location().is_none() => diagnostic.at(head.clone()),
            _ => diagnostic,
        });
    }

    pub(crate) fn reader(&mut self) -> Reader<'_> {
        Reader::new(self.library.diagnostics, self.library.lexicon)
    }

    /// Adds a module from content. It is inert if its class cannot read it.
    pub(crate) fn declare(&mut self, class: Option<&Class>, source: &ModuleSource) {
        let parsed = class.and_then(|class| {
            Some((class, class.factory.parse(source.entries(), class.name(), &mut self.reader())?))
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
        class: &Class,
        tag: &str,
        source: Option<&ModuleSource>,
        mut staged: Box<dyn Staged>,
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
        let admit = class.admit;
        let (index, outer) = (self.modules.len(), std::mem::take(&mut self.watching));
        let (class, source) = (Arc::clone(&class.name), source.cloned());
        self.modules.push(ModuleInfo { class, tag: tag.into(), source, slot: None });

        let needs = staged.install(&key, self);
        if needs.upgrade.is_some() && self.part::<Flags<Upgrade>>().is_none() {
            self.set_part(Flags::<Upgrade>::new());
        }
        let slot = self.staged.len() as u16;
        let watched = std::mem::replace(&mut self.watching, outer);
        self.watchers.extend(watched.into_iter().map(|part| (part, slot)));
        self.container = admit.map(|admit| (slot, admit)).or(self.container);
        self.modules[index].slot = Some(slot);
        self.staged.push((staged, needs));
    }

    pub(crate) fn finish(mut self, id: TemplateId) -> Template {
        if self.part::<crate::Pose>().is_some() {
            self.request::<crate::simulation::Family>();
        }
        let (staged, mut needs): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.staged).into_iter().unzip();
        let bound = (0..)
            .zip(staged)
            .zip(&needs)
            .map(|((slot, staged), needs)| self.bind(slot, staged, needs));
        let slots = bound.collect::<Result<Vec<_>, _>>().unwrap_or_else(|error| {
            self.diagnose(Diagnostic::error(format!(
                "a module of `{}` cannot run: {error}",
                self.name()
            )));
            needs.clear();
            Vec::new()
        });
        self.check_column_names();
        Template {
            id,
            location: self.location,
            geometry: self.geometry,
            radius: self.geometry.circle_radius(),
            facets: self.facets,
            modules: self.modules,
            state_types: self.state_types,
            shapes: self.shapes,
            published: self.published,
            dispatch: Dispatch::new(&needs, self.library.registry.message_kinds()),
            watchers: self.watchers,
            requests: self.requests,
            farewells: self.farewells,
            variations: self.variations,
            container: self.container,
            in_grid: self.in_grid,
            moves: slots.iter().any(|slot| slot.writes & part_bit(0) != 0),
            slots,
            upgrades: self.layout.find(),
            veterancy: self.layout.find(),
            maker: self.layout.find(),
            layout: Arc::new(self.layout),
        }
    }

    fn bind(
        &self,
        slot: u16,
        staged: Box<dyn Staged>,
        needs: &Needs,
    ) -> Result<Slot, phalanx_ecs::Error> {
        let info = self.modules.iter().find(|info| info.slot == Some(slot));
        let ModuleInfo { class, tag, .. } = info.expect("each staged module is listed").clone();
        let published = self.published.iter().enumerate();
        let written = published.filter(|(_, part)| needs.writes.contains(&part.id));
        Ok(Slot {
            key: needs.key,
            class,
            tag,
            hooks: staged.bind(needs, &self.layout)?,
            schedule: needs.schedule,
            wake: needs.wake,
            writes: written.fold(0, |mask, (index, _)| mask | part_bit(index)),
            hears_spawned: needs.topics.contains(&Topic::Message(TypeId::of::<Spawned>())),
        })
    }

    /// Parts are hashed and saved by name, so two types cannot share one.
    fn check_column_names(&mut self) {
        let parts = self.layout.columns().iter().zip(&self.state_types);
        let mut names: Vec<_> = parts
            .filter(|(column, _)| column.key().is_none())
            .map(|(_, part)| part.name())
            .collect();
        names.sort_unstable();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            let message = format!("`{}` has two parts named `{}`", self.name(), pair[0]);
            self.diagnose(
                Diagnostic::error(message).help("rename one with `#[state(name = \"..\")]`"),
            );
        }
    }
}
