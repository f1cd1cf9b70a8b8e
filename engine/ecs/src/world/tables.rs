//! Tables described at run time, and changes to many rows at once.

use std::mem::{self, MaybeUninit};
use std::ptr;
use std::sync::Arc;

use phalanx_jobs::Executor;

use super::World;
use crate::unwind::{DeferredPanic, FinishingExecutor};
use crate::{Column, Component, Entity, Error, Layout, Location, Table, TableId};

/// Moving this many rows is worth waking another thread.
const ROWS_FOR_A_THREAD: usize = 200;

impl World {
    /// Adds an empty table, even if another has the same columns. Its rows leave it only by
    /// [`move_row`](Self::move_row).
    pub fn add_table(&mut self, layout: Arc<Layout>) -> TableId {
        self.tables.push(Table::new(layout, true));
        TableId(self.tables.len() as u32 - 1)
    }

    /// A column of a table, to change.
    #[inline]
    pub fn column_mut<T: Component>(
        &mut self,
        table: TableId,
        column: Column<T>,
    ) -> Option<&mut [T]> {
        self.tables.get_mut(table.index())?.column_mut(column)
    }

    /// A [plain](Layout::add_plain) column of a table, to change.
    pub fn bytes_mut(&mut self, table: TableId, column: usize) -> Option<&mut [u8]> {
        self.tables.get_mut(table.index())?.bytes_mut(column)
    }

    /// Makes room for `count` more rows in a table.
    pub fn reserve_rows(&mut self, id: TableId, count: usize) -> Result<(), Error> {
        let table = self.tables.get_mut(id.index()).ok_or(Error::NoSuchTable)?;
        table.make_room(table.len().saturating_add(count));
        Ok(())
    }

    /// Appends `count` copies of a table's prototype row, and returns their ids.
    pub fn spawn_rows(&mut self, id: TableId, count: usize) -> Result<&[Entity], Error> {
        let table = self.tables.get_mut(id.index());
        let table = table.filter(|table| table.fixed && table.has_prototype());
        let table = table.ok_or(Error::NoSuchTable)?;
        let first = table.len();
        table.fill(count);
        self.entities.allocate_rows(id, &mut table.entities, first + count);
        Ok(&table.entities[first..])
    }

    /// Moves an entity from one table that was [added](Self::add_table) to the end of another.
    ///
    /// `kept` pairs a column of the old table with one of the new. Where the two have one type, the
    /// value moves along. The other columns start from the prototype. The old table's last row
    /// moves into the gap, which is returned.
    pub fn move_row(
        &mut self,
        entity: Entity,
        to: TableId,
        kept: &[(usize, usize)],
    ) -> Result<Location, Error> {
        let gap = self.locate(entity)?;
        let tables = self.tables.get_disjoint_mut([gap.table.index(), to.index()]).ok();
        let tables = tables.filter(|[old, new]| old.fixed && new.fixed && new.has_prototype());
        let [old, new] = tables.ok_or(Error::NoSuchTable)?;
        let row = new.len();
        new.fill(1);
        new.entities.push(entity);
        for &(from, to) in kept {
            let columns = old.columns.get(from).zip(new.columns.get(to));
            if let Some((from, to)) = columns.filter(|(from, to)| from.info.is_same(&to.info)) {
                // SAFETY: both rows hold a value of the same type, and they are in two tables.
                unsafe {
                    ptr::swap_nonoverlapping(
                        from.at(gap.row as usize).cast::<MaybeUninit<u8>>(),
                        to.at(row).cast(),
                        from.item_size(),
                    );
                }
            }
        }
        self.entities.relocate(entity, Location { table: to, row: row as u32 });
        old.swap_remove(gap.row, |moved| self.entities.relocate(moved, gap));
        Ok(gap)
    }

    /// Despawns in the given order, passing over entities that do not exist.
    ///
    /// Faster than one by one for wide tables, since it goes column by column. Each despawn moves
    /// its table's last row into the gap; `vacated` receives those gaps, in the same order.
    pub fn despawn_batch(
        &mut self,
        entities: &[Entity],
        vacated: &mut Vec<Location>,
        executor: &dyn Executor,
    ) {
        let retired = &mut self.buffers.retired;
        retired.clear();
        vacated.reserve(entities.len());
        for &entity in entities {
            let Some(at) = self.entities.release(entity) else { continue };
            let table = &mut self.tables[at.table.index()];
            if table.holes.is_empty() {
                retired.push(at.table.0);
            }
            table.holes.push(at.row);
            table.entities.swap_remove(at.row as usize);
            if let Some(&moved) = table.entities.get(at.row as usize) {
                self.entities.relocate(moved, at);
            }
            vacated.push(at);
        }
        let lanes = &mut vec![(); 1 + vacated.len() / ROWS_FOR_A_THREAD];
        FinishingExecutor::scope(executor, |executor| {
            executor
                .share_picked(lanes, &mut self.tables, retired, |(), _, table| table.close_holes());
        });
        // Dropped last, so that a panicking drop finds every table in order.
        let mut panic = DeferredPanic::default();
        for &index in &*retired {
            let table = &mut self.tables[index as usize];
            let count = table.holes.len();
            table.holes.clear();
            // SAFETY: that many holes were just closed, which retired the rows after the last.
            unsafe { table.drop_rows(table.len()..table.len() + count, &mut panic) };
            table.trim();
        }
        panic.resume();
    }

    /// Rearranges a table so that row `n` holds what row `order[n]` held. Ids do not change.
    pub fn reorder(
        &mut self,
        id: TableId,
        order: &[u32],
        executor: &dyn Executor,
    ) -> Result<(), Error> {
        let table = self.tables.get_mut(id.index()).ok_or(Error::NoSuchTable)?;
        let buffers = &mut self.buffers;
        buffers.seen.clear();
        buffers.seen.resize(table.len(), false);
        let mut first_use = |row: u32| {
            buffers.seen.get_mut(row as usize).is_some_and(|seen| !mem::replace(seen, true))
        };
        if order.len() != table.len() || !order.iter().all(|&row| first_use(row)) {
            return Err(Error::NotAPermutation);
        }

        // Stopping halfway would give an entity the values of others in some of its columns.
        FinishingExecutor::scope(executor, |executor| {
            buffers.gather.resize_with(executor.threads(), Vec::new);
            // SAFETY: the order was just checked.
            unsafe { table.permute_columns(order, executor, &mut buffers.gather) };
            buffers.entities.clone_from(&table.entities);
            for ((row, &from), entity) in (0..).zip(order).zip(&mut table.entities) {
                *entity = buffers.entities[from as usize];
                self.entities.relocate(*entity, Location { table: id, row });
            }
        });
        Ok(())
    }
}
