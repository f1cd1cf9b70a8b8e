//! Spawning, inserting and removing typed components.

use std::mem::MaybeUninit;
use std::ptr;

use super::World;
use super::archetypes::{Change, Edge};
use crate::unwind::DeferredPanic;
use crate::{Bundle, Columns, Entities, Entity, Error, Location, Table, TableId};

/// The most rows that an iterator's size hint reserves at once, since the hint may be wrong.
const MOST_HINTED_ROWS: usize = 1 << 22;

/// Rows that are being written after a table's last. They get their ids when this is dropped, so
/// also if the iterator that gives them panics.
struct NewRows<'w> {
    id: TableId,
    table: &'w mut Table,
    entities: &'w mut Entities,
    /// Each column has a value in every row before this one.
    end: usize,
}

impl Drop for NewRows<'_> {
    // Inlined, so that `end` stays in a register while the rows are written.
    #[inline(always)]
    fn drop(&mut self) {
        self.entities.allocate_rows(self.id, &mut self.table.entities, self.end);
    }
}

impl World {
    /// Adds an entity. Fails if the bundle has two members of one type.
    #[inline]
    pub fn spawn<B: Bundle>(&mut self, bundle: B) -> Result<Entity, Error> {
        let edge = self.archetypes.edge::<B>(&mut self.tables, Change::Spawn)?;
        let table = &mut self.tables[edge.target.index()];
        let row = table.len();
        table.make_room(row + 1);
        // SAFETY: the edge names this bundle's columns, and room was just made.
        unsafe { bundle.write(members::<B>(edge, table), row) };
        let entity = self.entities.allocate(Location { table: edge.target, row: row as u32 });
        table.entities.push(entity);
        Ok(entity)
    }

    /// Adds an entity for each bundle, much faster than one by one, and returns their ids.
    pub fn spawn_batch<B: Bundle>(
        &mut self,
        bundles: impl IntoIterator<Item = B>,
    ) -> Result<&[Entity], Error> {
        let edge = self.archetypes.edge::<B>(&mut self.tables, Change::Spawn)?;
        let table = &mut self.tables[edge.target.index()];
        let mut bundles = bundles.into_iter();
        let first = table.len();
        let mut new = NewRows { id: edge.target, table, entities: &mut self.entities, end: first };
        while let Some(bundle) = bundles.next() {
            new.table.make_room(new.end + 1 + bundles.size_hint().0.min(MOST_HINTED_ROWS));
            let columns = members::<B>(edge, new.table);
            let room = new.table.capacity() - new.end - 1;
            std::iter::once(bundle).chain((&mut bundles).take(room)).for_each(|bundle| {
                // SAFETY: the edge names this bundle's columns, and the row is below the capacity.
                unsafe { bundle.write(columns, new.end) };
                new.end += 1;
            });
            // The iterator has ended, and asking it again might bring more.
            if new.end < new.table.capacity() {
                break;
            }
        }
        drop(new);
        Ok(&table.entities[first..])
    }

    /// Adds an entity for each row of equally long slices, and returns their ids. No way is faster.
    pub fn spawn_columns<C: Columns>(&mut self, columns: C) -> Result<&[Entity], Error> {
        let rows = columns.rows().ok_or(Error::UnevenColumns)?;
        let edge = self.archetypes.edge::<C::Row>(&mut self.tables, Change::Spawn)?;
        let table = &mut self.tables[edge.target.index()];
        let first = table.len();
        table.make_room(first.saturating_add(rows));
        // SAFETY: the edge names these columns, and room was just made.
        unsafe { columns.write(members::<C::Row>(edge, table), first) };
        self.entities.allocate_rows(edge.target, &mut table.entities, first + rows);
        Ok(&table.entities[first..])
    }

    /// Gives an entity more components, replacing any that it has of the same types.
    #[inline]
    pub fn insert<B: Bundle>(&mut self, entity: Entity, bundle: B) -> Result<(), Error> {
        let from = self.movable(entity)?;
        let edge = self.archetypes.edge::<B>(&mut self.tables, Change::Insert(from.table))?;
        // SAFETY: the new columns are written below, before anything can panic.
        let row = unsafe { migrate(&mut self.tables, &mut self.entities, from, edge) };
        let table = &mut self.tables[edge.target.index()];
        if edge.replaced.is_empty() {
            // SAFETY: the edge names this bundle's columns, which are vacant in this row.
            unsafe { bundle.write(members::<B>(edge, table), row) };
        } else {
            // SAFETY: the edge names this bundle's columns, and which of them are occupied.
            unsafe { replace(bundle, edge, table, row) };
        }
        Ok(())
    }

    /// Takes components away from an entity. Fails, changing nothing, if it lacks one of them.
    #[inline]
    pub fn remove<B: Bundle>(&mut self, entity: Entity) -> Result<B, Error> {
        let from = self.movable(entity)?;
        let edge = self.archetypes.edge::<B>(&mut self.tables, Change::Remove(from.table))?;
        let target = &mut self.tables[edge.target.index()];
        target.make_room(target.len() + 1);
        let columns = members::<B>(edge, &self.tables[from.table.index()]);
        // SAFETY: the edge names this bundle's columns, and `migrate` forgets the values read.
        // It cannot panic, since room was made above.
        unsafe {
            let bundle = B::read(columns, from.row as usize);
            migrate(&mut self.tables, &mut self.entities, from, edge);
            Ok(bundle)
        }
    }

    #[inline]
    fn movable(&self, entity: Entity) -> Result<Location, Error> {
        let at = self.locate(entity)?;
        if self.tables[at.table.index()].fixed { Err(Error::FixedColumns(entity)) } else { Ok(at) }
    }
}

#[inline]
fn members<B: Bundle>(edge: &Edge, table: &Table) -> B::Pointers {
    B::pointers(|member| table.columns[edge.members[member] as usize].data())
}

/// Moves a row along an edge and returns its new number. Values that are not kept are forgotten.
///
/// # Safety
/// The edge starts at the row's table, and the caller fills the target's other columns.
#[inline]
unsafe fn migrate(tables: &mut [Table], ids: &mut Entities, from: Location, edge: &Edge) -> usize {
    let old = from.row as usize;
    let Ok([source, target]) = tables.get_disjoint_mut([from.table.index(), edge.target.index()])
    else {
        return old;
    };
    let new = target.len();
    target.make_room(new + 1);
    for &(from, to) in &edge.kept {
        // SAFETY: the two columns have one type, and room was just made.
        unsafe { source.columns[from as usize].move_out(old, target.columns[to as usize].at(new)) };
    }
    let entity = source.entities.swap_remove(old);
    target.entities.push(entity);
    ids.relocate(entity, Location { table: edge.target, row: new as u32 });
    if let Some(&moved) = source.entities.get(old) {
        for column in &source.columns {
            // SAFETY: the former last row is distinct from `old`, whose values are gone.
            unsafe { column.move_out(source.len(), column.at(old)) };
        }
        ids.relocate(moved, from);
    }
    new
}

/// Writes a bundle over a row that has some of its members, and then drops the old values.
///
/// # Safety
/// The edge leads to `table`, where exactly its replaced members are initialized in `row`.
#[cold]
unsafe fn replace<B: Bundle>(bundle: B, edge: &Edge, table: &mut Table, row: usize) {
    // The old values wait outside the table, so that a panicking drop finds the row whole.
    let mut old = MaybeUninit::<B>::uninit();
    let places = B::places(old.as_mut_ptr());
    let replaced = || {
        let column = |member: u32| &table.columns[edge.members[member as usize] as usize];
        edge.replaced.iter().map(move |&member| (column(member), places[member as usize]))
    };
    let mut panic = DeferredPanic::default();
    // SAFETY: each place is room for its member, which is moved there once and dropped once.
    unsafe {
        replaced().for_each(|(column, place)| {
            ptr::copy_nonoverlapping(column.at(row), place, column.item_size());
        });
        bundle.write(members::<B>(edge, table), row);
        replaced().for_each(|(column, place)| column.info.drop_values(place, 0..1, &mut panic));
    }
    panic.resume();
}
