//! How templates and hooks reach world modules, and how a saved one is found by its name.

use std::collections::BTreeMap;

use phalanx_ecs::linked::{self, Hosts, Saves};
use phalanx_ecs::state::{Shape, hash_name};
use phalanx_ecs::{ModuleKind, WorldModule};

use super::{Registered, Simulation};
use crate::base::{Error, ObjectId};
use crate::object::{Content, Registry, Setup, Template, View};

type WorldModuleKind = ModuleKind<Simulation>;

impl<M: WorldModule<Simulation>> Saves<Simulation, M> for Hosts {
    fn kind() -> WorldModuleKind {
        ModuleKind::of::<M>()
    }
}

/// Runs just before an object is gone. It comes with the key of its module, if it has one.
type RemovalHook = (Option<u64>, fn(&mut Simulation, ObjectId));

/// This layer's part of a template.
#[derive(Clone, Default)]
struct TemplateNeeds {
    modules: Vec<WorldModuleKind>,
    removal_hooks: Vec<RemovalHook>,
}

pub(crate) fn requested_modules(template: &Template) -> impl Iterator<Item = WorldModuleKind> {
    template.extensions.get::<TemplateNeeds>().into_iter().flat_map(|it| &it.modules).cloned()
}

pub(crate) fn removal_hooks(template: &Template) -> &[RemovalHook] {
    template.extensions.get::<TemplateNeeds>().map_or(&[], |needs| &needs.removal_hooks)
}

impl Registry {
    /// Says which type a saved world module of this name is. This does not create the module.
    ///
    /// A type that derives `State` is found without this. It is for one that has type parameters or
    /// a hand-written `State`, for one of two with the same name, and for one in a static library,
    /// which a C linker may leave out. If it is needed and missing, `step` fails and says so.
    pub fn world_module<M: WorldModule<Simulation>>(&mut self) -> &mut Self {
        self.extensions.entry::<Registered>().world_modules.insert(M::NAME, ModuleKind::of::<M>());
        self
    }
}

impl Setup<'_> {
    /// Has a world module created when the first object of this template is.
    pub fn request<M: WorldModule<Simulation>>(&mut self) {
        self.request_kind(ModuleKind::of::<M>());
    }

    pub(crate) fn request_kind(&mut self, kind: WorldModuleKind) {
        self.extensions.entry::<TemplateNeeds>().modules.push(kind);
    }

    /// Has a function called for each of its objects just before it is gone, whether it died or
    /// not. The calls are serial and in id order, for world modules that keep track of objects.
    ///
    /// One that a module adds is also called when a [change of template](crate::Become) drops
    /// that module.
    pub fn on_removal(&mut self, hook: fn(&mut Simulation, ObjectId)) {
        let module = (!self.key.is_empty()).then(|| hash_name(&self.key));
        self.extensions.entry::<TemplateNeeds>().removal_hooks.push((module, hook));
    }
}

impl<'a> View<'a> {
    /// A world module, if it exists.
    #[inline]
    pub fn module<M: WorldModule<Simulation>>(self) -> Option<&'a M> {
        self.modules.get()
    }
}

impl Simulation {
    /// Fails if a new simulation could not make one of the world modules.
    pub(crate) fn check_modules(&self) -> Result<(), Error> {
        self.modules.kinds().try_for_each(|kind| {
            match self.types.world_modules.find(kind.name(), &kind.shape()) {
                Some(found) if found.id() == kind.id() => Ok(()),
                _ => Err(Error::Unregistered { name: kind.name(), method: "world_module" }),
            }
        })
    }
}

/// The types of world module that a new simulation can make, by name.
pub(crate) struct WorldModuleTypes(BTreeMap<&'static str, Vec<WorldModuleKind>>);

impl WorldModuleTypes {
    /// Those that the game has named hide any others of the same name in the program.
    pub(crate) fn of(content: &Content) -> Self {
        let registered = content.registry.extensions.get::<Registered>();
        let registered = registered.into_iter().flat_map(|it| it.world_modules.values().cloned());
        let named = registered.chain(content.templates.iter().flat_map(requested_modules));
        let mut all = by_name(linked::kinds());
        all.extend(by_name(named));
        Self(all)
    }

    /// The one type with this name. Among several, it is the one with this shape.
    pub(crate) fn find(&self, name: &str, shape: &Shape) -> Option<WorldModuleKind> {
        let namesakes = self.0.get(name)?;
        let fits = |kind: &&WorldModuleKind| {
            namesakes.len() == 1 || stored_bytes(&kind.shape()) == stored_bytes(shape)
        };
        let mut fitting = namesakes.iter().filter(fits).cloned();
        fitting.next().filter(|_| fitting.next().is_none())
    }

    /// The types whose names are their own.
    pub(crate) fn unique(&self) -> impl Iterator<Item = WorldModuleKind> {
        self.0.values().filter(|namesakes| namesakes.len() == 1).flatten().cloned()
    }
}

fn by_name(
    kinds: impl Iterator<Item = WorldModuleKind>,
) -> BTreeMap<&'static str, Vec<WorldModuleKind>> {
    let mut all = BTreeMap::<_, Vec<WorldModuleKind>>::new();
    for kind in kinds {
        let namesakes = all.entry(kind.name()).or_default();
        if namesakes.iter().all(|each| each.id() != kind.id()) {
            namesakes.push(kind);
        }
    }
    all
}

/// A shape as a save has it, without the earlier names of its members.
pub(crate) fn stored_bytes(shape: &Shape) -> Vec<u8> {
    let mut bytes = Vec::new();
    shape.write(&mut bytes);
    bytes
}
