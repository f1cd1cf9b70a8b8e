//! Lends runs of rows to parallel jobs.

use std::ops::Range;
use std::slice;
use std::sync::atomic::{AtomicBool, Ordering};

use super::prefetch::prefetch;
use super::{Binding, Query, Rows};
use crate::{CHUNK_ROWS, Column, Component, Entity, Table, TableId};

/// All tables of an exclusively borrowed world, shared between threads chunk by chunk.
#[derive(Clone, Copy)]
pub struct Chunks<'w> {
    tables: &'w [Table],
}

impl<'w> Chunks<'w> {
    pub(crate) fn new(tables: &'w mut [Table]) -> Self {
        Self { tables }
    }

    /// Borrows the rows from `index * CHUNK_ROWS`, unless there are none or they are lent out.
    #[inline]
    pub fn lend(self, table: TableId, index: usize) -> Option<ChunkMut<'w>> {
        let table = self.tables.get(table.index())?;
        let lent = table.lent.get(index)?;
        let rows = index * CHUNK_ROWS..table.len().min((index + 1) * CHUNK_ROWS);
        let free = !rows.is_empty() && !lent.swap(true, Ordering::Acquire);
        free.then(|| ChunkMut { table, rows, lent: Some(lent) })
    }
}

/// Exclusive access to up to [`CHUNK_ROWS`] neighbouring rows, numbered from 0.
pub struct ChunkMut<'w> {
    table: &'w Table,
    rows: Range<usize>,
    /// A chunk that only borrows another has nothing to give back.
    lent: Option<&'w AtomicBool>,
}

impl<'w> ChunkMut<'w> {
    /// The entity of each row.
    #[inline]
    pub fn entities(&self) -> &'w [Entity] {
        &self.table.entities[self.rows.clone()]
    }

    /// The chunk's part of a column, unless the table has another type at that position.
    #[inline]
    pub fn column<T: Component>(&mut self, column: Column<T>) -> Option<&mut [T]> {
        let start = self.table.pointer::<T>(column.index)?;
        // SAFETY: the type was checked, and only this chunk reaches these rows.
        Some(unsafe { slice::from_raw_parts_mut(start.add(self.rows.start), self.rows.len()) })
    }

    /// Like [`column`](Self::column), only to read.
    #[inline]
    pub fn read<T: Component>(&self, column: Column<T>) -> Option<&[T]> {
        let start = self.table.pointer::<T>(column.index)?;
        // SAFETY: as in `column`, and writing takes an exclusive borrow of this chunk.
        Some(unsafe { slice::from_raw_parts(start.add(self.rows.start), self.rows.len()) })
    }

    /// The chunk's part of a [plain](crate::Layout::add_plain) column, if that is one.
    #[inline]
    pub fn bytes(&mut self, column: usize) -> Option<&mut [u8]> {
        // SAFETY: all its bytes are initialized, and only this chunk reaches these rows.
        self.table.byte_range(column, self.rows.clone()).map(|bytes| unsafe { &mut *bytes })
    }

    /// The same rows, for as long as this is borrowed.
    #[inline]
    pub fn reborrow(&mut self) -> ChunkMut<'_> {
        ChunkMut { table: self.table, rows: self.rows.clone(), lent: None }
    }

    /// How many rows its whole table has.
    #[inline]
    pub fn table_len(&self) -> usize {
        self.table.len()
    }

    /// Several columns at once, unless the binding was made for another layout.
    #[inline]
    pub fn rows<Q: Query>(&mut self, binding: &Binding<Q>) -> Option<Rows<'_, Q>> {
        let pointers = Q::pointers(binding.columns, self.table)?;
        // SAFETY: a binding does not alias, and only this chunk reaches these rows.
        Some(unsafe { Rows::new(pointers, self.rows.clone()) })
    }

    /// Starts loading some rows of the bound columns into the cache. It changes nothing.
    #[inline]
    pub fn prefetch<Q: Query>(&self, binding: &Binding<Q>, rows: &[u8]) {
        Q::each_column(binding.columns, &mut |access| self.prefetch_column(access.key, rows));
    }

    /// Apart from [`prefetch`](Self::prefetch), so that it is compiled once for all queries.
    #[inline(never)]
    fn prefetch_column(&self, column: u32, rows: &[u8]) {
        const LINE: usize = 64;
        let Some(column) = self.table.columns.get(column as usize) else { return };
        let size = column.item_size();
        let start = column.data().wrapping_add(self.rows.start * size);
        let bytes = self.rows.len() * size;
        if rows.len() * LINE >= bytes {
            (0..bytes).step_by(LINE).for_each(|offset| prefetch(start.wrapping_add(offset)));
            return;
        }
        for &row in rows {
            let item = start.wrapping_add(usize::from(row) * size);
            prefetch(item);
            if size > LINE / 4 {
                prefetch(item.wrapping_add(size - 1));
            }
        }
    }
}

impl Drop for ChunkMut<'_> {
    #[inline]
    fn drop(&mut self) {
        self.lent.iter().for_each(|lent| lent.store(false, Ordering::Release));
    }
}
