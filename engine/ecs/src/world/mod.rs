//! The world: entities, their tables, and lookups.

#![allow(unsafe_code, reason = "the world moves rows between untyped columns")]

mod archetypes;
mod bundles;
mod hash;
mod image;
pub(crate) mod modules;
mod prepared;
mod tables;

use std::sync::Arc;

use self::archetypes::Archetypes;
pub use self::image::{Image, TableImage};
pub use self::prepared::{Lookup, Prepared};
use crate::StateType;
use crate::query::check_types;
use crate::storage::Scratch;
use crate::{
    Chunks, Component, Entities, Entity, Error, Host, Location, Modules, Phase, Query, QueryIter,
    ReadOnly, Table, TableId, TypeMap,
};

/// Entities and their components, stored in tables of columns.
///
/// # After a panic
///
/// A component's `Clone` or `Drop`, an iterator or an executor may panic. The panic reaches the
/// caller and the world stays usable: each living entity has one row, each row has a living entity,
/// and each value that has left the world has been dropped once.
///
/// | Interrupted | Leaves |
/// |---|---|
/// | [`spawn_rows`](Self::spawn_rows) | No new entity |
/// | [`spawn_batch`](Self::spawn_batch) | An entity for each bundle that the iterator had given |
/// | [`despawn`](Self::despawn), [`despawn_batch`](Self::despawn_batch), [`insert`](Self::insert) | The whole change |
/// | [`move_row`](Self::move_row) | The entity in its old table or in its new one |
/// | [`reorder`](Self::reorder) | The old order or the new one |
/// | [`capture`](Self::capture) | The world as it was, and an empty image |
/// | [`restore`](Self::restore) | No entities, until the next restore or spawn |
///
/// # Example
///
/// ```
/// use phalanx_ecs::World;
///
/// struct Health(u32);
///
/// let mut world = World::new();
/// let tank = world.spawn((Health(100),))?;
/// world.query::<&mut Health>()?.for_each(|health| health.0 -= 30);
/// assert_eq!(world.get::<Health>(tank).map(|health| health.0), Some(70));
///
/// world.despawn(tank)?;
/// assert!(world.get::<Health>(tank).is_none());
/// # Ok::<(), phalanx_ecs::Error>(())
/// ```
#[derive(Default)]
pub struct World {
    entities: Entities,
    tables: Vec<Table>,
    archetypes: Archetypes,
    tracked: TypeMap<StateType>,
    modules: Modules<World>,
    buffers: Buffers,
    /// Its address tells this world from others.
    identity: Arc<()>,
}

/// Memory that is kept between calls, so that a steady world does not allocate.
#[derive(Default)]
struct Buffers {
    gather: Vec<Scratch>,
    entities: Vec<Entity>,
    seen: Vec<bool>,
    retired: Vec<u32>,
}

impl World {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// The living entities.
    #[inline]
    pub fn entities(&self) -> &Entities {
        &self.entities
    }

    /// All tables, including empty ones.
    #[inline]
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The table with an id, if this world has it.
    #[inline]
    pub fn table(&self, id: TableId) -> Option<&Table> {
        self.tables.get(id.index())
    }

    /// An entity's component.
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        let at = self.entities.locate(entity)?;
        let table = self.table(at.table)?;
        table.column(table.layout().find()?)?.get(at.row as usize)
    }

    /// An entity's component, to change.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        let at = self.entities.locate(entity)?;
        let table = self.tables.get_mut(at.table.index())?;
        table.column_mut(table.layout().find()?)?.get_mut(at.row as usize)
    }

    /// The rows that match `Q`. Fails if `Q` borrows a type mutably and again.
    #[inline]
    pub fn query<Q: Query>(&mut self) -> Result<QueryIter<'_, Q>, Error> {
        check_types::<Q>()?;
        // SAFETY: `Q` was checked, and the world is borrowed exclusively.
        Ok(unsafe { QueryIter::search(&self.tables) })
    }

    /// The rows that match a query that only reads.
    #[inline]
    pub fn query_ref<Q: ReadOnly>(&self) -> QueryIter<'_, Q> {
        // SAFETY: `Q` only reads, and the world is borrowed.
        unsafe { QueryIter::search(&self.tables) }
    }

    /// Lends the tables out chunk by chunk, while entities can still be located.
    #[inline]
    pub fn split(&mut self) -> (&Entities, Chunks<'_>) {
        (&self.entities, Chunks::new(&mut self.tables))
    }

    /// Removes an entity and drops its components.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> Result<(), Error> {
        let at = self.entities.release(entity).ok_or(Error::NoSuchEntity(entity))?;
        self.tables[at.table.index()]
            .swap_remove(at.row, |moved| self.entities.relocate(moved, at));
        Ok(())
    }

    /// Runs the update functions of all world modules, phase by phase.
    pub fn tick(&mut self) -> Result<(), Error> {
        Phase::ALL.into_iter().try_for_each(|phase| Modules::run(self, phase))
    }

    #[inline]
    fn locate(&self, entity: Entity) -> Result<Location, Error> {
        self.entities.locate(entity).ok_or(Error::NoSuchEntity(entity))
    }
}

impl Host for World {
    fn modules(&self) -> &Modules<Self> {
        &self.modules
    }

    fn modules_mut(&mut self) -> &mut Modules<Self> {
        &mut self.modules
    }
}
