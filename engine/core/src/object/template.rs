//! Templates: what a kind of object is made of, compiled for the engine.

use std::any::{Any, TypeId};

use std::marker::PhantomData;
use std::sync::Arc;

use phalanx_content::{Location, ModuleSource};
use phalanx_ecs::plain::TypeKey;
use phalanx_ecs::state::Domain;
use phalanx_ecs::{AnyBox, Column, Layout, StateType, TypeMap, World};

use super::{
    AnyBound, AnyTerms, CurrentOrder, Dispatch, Hook, HookFn, HookId, Interface, Module,
    PartColumn, Published, Schedule, SweepFn, Wake,
};
use crate::base::{
    Extensions, Flags, Geometry, Heading, Id, Kind, Maker, Name, ObjectId, Part, Position,
    Spelling, Status, Team,
};
use crate::grid::Tag;

/// The name of a template.
pub type TemplateId = Id<Template>;

/// Every table starts with these columns.
pub(crate) mod columns {
    use super::*;

    pub(crate) const POSITION: Column<Position> = Column::at(0);
    pub(crate) const TEAM: Column<Team> = Column::at(1);
    pub(crate) const KINDS: Column<Flags<Kind>> = Column::at(2);
    pub(crate) const STATUS: Column<Flags<Status>> = Column::at(3);
    pub(crate) const HEADING: Column<Heading> = Column::at(4);
}

/// A set of a template's published parts, which are numbered like their columns for the first five.
pub(crate) type PartMask = u64;

/// The mask for a published part. Those beyond the width share its last bit.
#[inline]
pub(crate) const fn part_bit(published: usize) -> PartMask {
    1 << if published < 63 { published } else { 63 }
}

/// One logic module of a template, as `explain` shows it.
#[derive(Clone)]
pub struct ModuleInfo {
    pub(crate) class: Arc<str>,
    pub(crate) tag: Arc<str>,
    pub(crate) source: Option<ModuleSource>,
    pub(crate) slot: Option<u16>,
}

impl ModuleInfo {
    /// The name of its class.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// What tells it from the template's other modules.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    /// Its block in content. A module that code attached has none.
    pub fn source(&self) -> Option<&ModuleSource> {
        self.source.as_ref()
    }

    /// Whether it does anything. It is inert if no class of its name is registered.
    pub fn is_simulated(&self) -> bool {
        self.slot.is_some()
    }
}

/// A simulated module.
pub(crate) struct Slot {
    pub(crate) class: Arc<str>,
    pub(crate) tag: Arc<str>,
    /// A hash of class and tag, for random numbers and stored messages.
    pub(crate) key: u64,
    pub(crate) bound: Box<dyn AnyBound>,
    pub(crate) hooks: Box<[HookFn]>,
    pub(crate) update: Option<(Schedule, SweepFn)>,
    pub(crate) wake: Option<Column<Wake>>,
    pub(crate) writes: PartMask,
    pub(crate) hears_spawned: bool,
}

/// One hook of one of a template's modules.
pub(crate) struct InstalledHook {
    /// The type of its interface, or of the message that it hears.
    pub(crate) topic: TypeKey,
    pub(crate) id: HookId,
    pub(crate) terms: Option<AnyTerms>,
}

/// A kind of object: one table's columns, a prototype row, and the modules to run on it.
///
/// ```
/// use phalanx_core::prelude::*;
///
/// let ini = "Object Barrel\n  Geometry = CYLINDER\n  GeometryMajorRadius = 4\nEnd";
/// let content = Registry::new().load(&[Layer::memory("cellar", [("barrel.ini", ini)])]);
/// let barrel = content.find("Barrel").and_then(|id| content.template(id)).unwrap();
/// assert_eq!((barrel.name(), barrel.radius()), ("Barrel", 4.0));
/// ```
pub struct Template {
    pub(crate) id: TemplateId,
    pub(crate) location: Option<Location>,
    pub(crate) geometry: Geometry,
    pub(crate) radius: f32,
    pub(crate) sphere_radius: f32,
    pub(crate) facets: Facets,
    pub(crate) modules: Vec<ModuleInfo>,
    pub(crate) layout: Arc<Layout>,
    pub(crate) state_types: Vec<StateType>,
    pub(crate) parts: Vec<PartColumn>,
    pub(crate) published: Vec<Published>,
    pub(crate) slots: Vec<Slot>,
    pub(crate) hooks: Vec<InstalledHook>,
    pub(crate) dispatch: Dispatch,
    pub(crate) watchers: Vec<(Watch, u16)>,
    pub(crate) carry_overs: Vec<CarryOver>,
    pub(crate) current_order: Option<Column<CurrentOrder>>,
    pub(crate) extensions: Extensions,
    pub(crate) variations: Vec<TemplateId>,
    pub(crate) reskin_of: Option<TemplateId>,
    pub(crate) in_grid: bool,
    /// The bits of its objects' tags that say which contacts they want.
    pub(crate) contacts: Tag,
    /// Whether any of its modules can change its position.
    pub(crate) moves: bool,
    pub(crate) maker: Option<Column<Maker>>,
}

/// What wakes a module: a type, and a number that tells things of that type apart.
pub(crate) type Watch = (TypeId, usize);

/// Has one part of an object [carry over](Part::carry_over) from the first layout to the second.
pub(crate) type CarryOver = fn(&mut World, ObjectId, [&Layout; 2]);

pub(crate) type Facets = TypeMap<AnyBox>;

impl Name for Template {
    const DOMAIN: Domain = Domain::new("template");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Template {
    /// Its id.
    #[inline]
    pub fn id(&self) -> TemplateId {
        self.id
    }

    /// Its name.
    pub fn name(&self) -> &str {
        self.layout.name()
    }

    /// Where content defines it. One that code defines has no place.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// Its size and shape.
    #[inline]
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// [`Geometry::circle_radius`], worked out once.
    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Its `BuildVariations`, of which one is spawned in its place.
    pub fn variations(&self) -> &[TemplateId] {
        &self.variations
    }

    /// The template that it is an `ObjectReskin` of, or else itself.
    pub fn original(&self) -> TemplateId {
        self.reskin_of.unwrap_or(self.id())
    }

    /// The value that its objects start with for a part, if they have it.
    pub fn part<P: Part>(&self) -> Option<&P> {
        self.layout.prototype()
    }

    /// Data that belongs to the template as a whole. See
    /// [`Registry::facet`](crate::Registry::facet).
    #[inline]
    pub fn facet<F: 'static>(&self) -> Option<&F> {
        find_facet(&self.facets)
    }

    /// Its logic modules after inheritance: the declared ones, and then those that rules attached.
    pub fn modules(&self) -> &[ModuleInfo] {
        &self.modules
    }

    /// The parameters of the module with a tag, if it is an `M`.
    pub fn module<M: Module>(&self, tag: &str) -> Option<&M> {
        let mut tagged = self.slots.iter().filter(|slot| &*slot.tag == tag);
        tagged.find_map(|slot| slot.bound.params().downcast_ref())
    }

    /// The hooks of its modules for an interface, with their terms, in the order of the modules.
    pub fn hooks<I: Interface>(&self) -> impl DoubleEndedIterator<Item = (Hook<I>, &I::Terms)> {
        let ours = self.hooks.iter().filter(|hook| hook.topic == TypeKey::of::<I>());
        ours.filter_map(|hook| {
            Some((Hook(hook.id, PhantomData), hook.terms.as_ref()?.downcast_ref()?))
        })
    }

    /// The parameters of the module that one of its hooks belongs to.
    pub fn module_of<I>(&self, hook: Hook<I>) -> Option<&dyn Any> {
        Some(self.slots.get(usize::from(hook.0.slot))?.bound.params())
    }

    /// The names of its table's columns.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        let columns = self.layout.columns().iter().zip(&self.state_types);
        columns.map(|(column, state)| column.key().unwrap_or(state.name()))
    }

    /// Whether it has a module with the tag and the class of one in another template.
    pub(crate) fn has_module_like(&self, slot: &Slot) -> bool {
        self.slots.iter().any(|each| each.key == slot.key)
    }

    /// Whether the module behind one of its hooks [carries over](crate::Become) from a template.
    pub fn inherits<I>(&self, hook: Hook<I>, from: &Template) -> bool {
        self.slots.get(usize::from(hook.0.slot)).is_some_and(|slot| from.has_module_like(slot))
    }

    /// The mask of a part, which is empty unless the part is published.
    pub(crate) fn published_bit<P: Part>(&self) -> PartMask {
        self.published.iter().position(|part| part.id == TypeId::of::<P>()).map_or(0, part_bit)
    }

    /// The name of the column that holds a module's state.
    pub(crate) fn state_key(class: &str, tag: &str) -> String {
        format!("{tag}/{class}")
    }
}

#[inline]
pub(crate) fn find_facet<F: 'static>(facets: &Facets) -> Option<&F> {
    facets.get(TypeId::of::<F>())?.get()
}
