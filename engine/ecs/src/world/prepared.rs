//! A query that remembers which tables it matches.

use std::mem::MaybeUninit;
use std::sync::Arc;

use super::World;
use crate::query::check_types;
use crate::{Entities, Entity, Error, Query, QueryIter, Table};

/// A query to keep and run again. It only looks at tables that are new since its last run.
///
/// # Example
///
/// ```
/// use phalanx_ecs::{Prepared, World};
///
/// struct Age(u32);
///
/// let mut world = World::new();
/// let tree = world.spawn((Age(0),))?;
/// let mut ages = Prepared::<&mut Age>::new()?;
/// for _ in 0..3 {
///     ages.iter(&mut world).for_each(|age| age.0 += 1);
/// }
/// assert_eq!(world.get::<Age>(tree).map(|age| age.0), Some(3));
/// # Ok::<(), phalanx_ecs::Error>(())
/// ```
pub struct Prepared<Q: Query> {
    world: Option<Arc<()>>,
    /// For each table seen, its columns if it matches.
    by_table: Vec<Option<Q::Columns>>,
    matches: Vec<(u32, Q::Columns)>,
}

impl<Q: Query> Prepared<Q> {
    /// Fails if `Q` borrows a type mutably and again.
    pub fn new() -> Result<Self, Error> {
        check_types::<Q>()?;
        Ok(Self { world: None, by_table: Vec::new(), matches: Vec::new() })
    }

    /// The matching rows.
    #[inline]
    pub fn iter<'w>(&'w mut self, world: &'w mut World) -> QueryIter<'w, Q> {
        self.catch_up(world);
        // SAFETY: `new` checked `Q`, the world is borrowed exclusively, and tables are listed once.
        unsafe { QueryIter::known(world.tables(), &self.matches) }
    }

    /// One entity's row, if it is alive and matches.
    #[inline]
    pub fn get<'w>(&mut self, world: &'w mut World, entity: Entity) -> Option<Q::Item<'w>> {
        self.catch_up(world);
        let at = world.entities().locate(entity)?;
        let (table, row) = (world.table(at.table)?, at.row as usize);
        let pointers = Q::pointers(self.by_table[at.table.index()]?, table)?;
        // SAFETY: `new` checked `Q`, the row is in the table, and the world is borrowed exclusively.
        (row < table.len()).then(|| unsafe { Q::item(pointers, row) })
    }

    /// Readies many look-ups by id, each of which is then faster than [`get`](Self::get).
    pub fn lookup<'w>(&mut self, world: &'w mut World) -> Lookup<'w, Q> {
        self.catch_up(world);
        let tables = self.by_table.iter().zip(world.tables());
        let by_table = tables.map(|(&columns, table)| TableRows::new(columns, table)).collect();
        Lookup { entities: world.entities(), by_table }
    }

    #[inline]
    fn catch_up(&mut self, world: &World) {
        if !self.knows(world) || self.by_table.len() < world.tables().len() {
            self.learn(world);
        }
    }

    #[inline]
    fn knows(&self, world: &World) -> bool {
        self.world.as_ref().is_some_and(|known| Arc::ptr_eq(known, &world.identity))
    }

    #[cold]
    fn learn(&mut self, world: &World) {
        if !self.knows(world) {
            self.world = Some(Arc::clone(&world.identity));
            self.by_table.clear();
            self.matches.clear();
        }
        for (index, table) in world.tables().iter().enumerate().skip(self.by_table.len()) {
            let columns = Q::columns(table.layout()).ok();
            self.by_table.push(columns);
            self.matches.extend(columns.map(|columns| (index as u32, columns)));
        }
    }
}

/// Rows by id, from [`Prepared::lookup`]. It holds the world's exclusive borrow.
pub struct Lookup<'w, Q: Query> {
    entities: &'w Entities,
    by_table: Vec<TableRows<Q>>,
}

/// The rows of one table that match. One comparison tests both the match and the bounds.
struct TableRows<Q: Query> {
    /// The number of rows, or zero if the table does not match.
    count: usize,
    /// The table's columns, which are initialized unless `count` is zero.
    pointers: MaybeUninit<Q::Pointers>,
}

impl<Q: Query> TableRows<Q> {
    fn new(columns: Option<Q::Columns>, table: &Table) -> Self {
        match columns.and_then(|columns| Q::pointers(columns, table)) {
            Some(pointers) => Self { count: table.len(), pointers: MaybeUninit::new(pointers) },
            None => Self { count: 0, pointers: MaybeUninit::uninit() },
        }
    }
}

impl<Q: Query> Lookup<'_, Q> {
    /// One entity's row, if it is alive and matches.
    #[inline]
    pub fn get(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        let at = self.entities.locate(entity)?;
        let (rows, row) = (self.by_table.get(at.table.index())?, at.row as usize);
        // SAFETY: the table has this row, so it matches and the pointers are initialized. `Q` was
        // checked, and the item borrows what holds the world.
        (row < rows.count).then(|| unsafe { Q::item(rows.pointers.assume_init(), row) })
    }
}
