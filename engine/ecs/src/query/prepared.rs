//! A query that remembers which tables it matches.

use std::sync::Arc;

use super::{Query, QueryIter, check_types};
use crate::{Entities, Entity, Error, World};

/// A query to keep and run again. It only looks at tables that are new since its last run.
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
        let pointers = Q::pointers(self.by_table[at.table.index()]?, world.table(at.table)?)?;
        // SAFETY: `new` checked `Q`, the row exists, and the world is borrowed exclusively.
        Some(unsafe { Q::item(pointers, at.row as usize) })
    }

    /// Readies many look-ups by id, each of which is then faster than [`get`](Self::get).
    pub fn lookup<'w>(&mut self, world: &'w mut World) -> Lookup<'w, Q> {
        self.catch_up(world);
        let tables = self.by_table.iter().zip(world.tables());
        let by_table = tables.map(|(&columns, table)| Q::pointers(columns?, table)).collect();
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
    by_table: Vec<Option<Q::Pointers>>,
}

impl<Q: Query> Lookup<'_, Q> {
    /// One entity's row, if it is alive and matches.
    #[inline]
    pub fn get(&mut self, entity: Entity) -> Option<Q::Item<'_>> {
        let at = self.entities.locate(entity)?;
        let pointers = (*self.by_table.get(at.table.index())?)?;
        // SAFETY: `Q` was checked, the row exists, and the item borrows what holds the world.
        Some(unsafe { Q::item(pointers, at.row as usize) })
    }
}
