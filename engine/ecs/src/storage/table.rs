//! A table: entities with the same columns.

use std::any::TypeId;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::{slice, thread};

use phalanx_jobs::Executor;

use super::column::{RawColumn, Scratch};
use super::{Column, Component, Layout};
use crate::Entity;
use crate::unwind::DeferredPanic;

/// The rows in a chunk: few enough that all its columns stay in cache while a job works on it.
pub const CHUNK_ROWS: usize = 256;

/// Names a table of one world. Tables are numbered from 0 and never go away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(pub(crate) u32);

impl TableId {
    /// The table's position in [`World::tables`](crate::World::tables).
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Trimming {
    Untried,
    Done,
    /// It had to grow again, so its rows come and go, and it keeps its room from now on.
    Regretted,
}

/// Rows of entities, stored column by column.
pub struct Table {
    pub(crate) columns: Box<[RawColumn]>,
    pub(crate) entities: Vec<Entity>,
    capacity: usize,
    /// How many rows it had when it was last filled or trimmed.
    peak: usize,
    trimming: Trimming,
    layout: Arc<Layout>,
    /// Whether it was made from a layout, and so keeps its rows.
    pub(crate) fixed: bool,
    /// For each chunk, whether it is lent out.
    pub(crate) lent: Vec<AtomicBool>,
    /// Rows whose entities are gone but whose values are not, during a batch of despawns.
    pub(crate) holes: Vec<u32>,
}

impl Table {
    pub(crate) fn new(layout: Arc<Layout>, fixed: bool) -> Self {
        let columns = layout.columns().iter().map(|column| RawColumn::new(column.info)).collect();
        let (entities, lent, holes) = Default::default();
        let trimming = Trimming::Untried;
        Self { columns, entities, capacity: 0, peak: 0, trimming, layout, fixed, lent, holes }
    }

    /// What the columns hold.
    #[inline]
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn shared_layout(&self) -> Arc<Layout> {
        Arc::clone(&self.layout)
    }

    pub(crate) fn is_of(&self, layout: &Arc<Layout>) -> bool {
        Arc::ptr_eq(&self.layout, layout)
    }

    /// The number of rows.
    #[inline]
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    /// Whether there are no rows.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty()
    }

    /// The entity of each row.
    #[inline]
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// The bytes that one row takes, without what its values own on the heap.
    pub fn row_bytes(&self) -> usize {
        size_of::<Entity>() + self.columns.iter().map(RawColumn::item_size).sum::<usize>()
    }

    /// A column, unless this table has another type at that position.
    #[inline]
    pub fn column<T: Component>(&self, column: Column<T>) -> Option<&[T]> {
        // SAFETY: the type was checked, and the first `len` values are initialized.
        Some(unsafe { slice::from_raw_parts(self.pointer(column.index)?, self.len()) })
    }

    /// Like [`column`](Self::column), to change.
    #[inline]
    pub fn column_mut<T: Component>(&mut self, column: Column<T>) -> Option<&mut [T]> {
        // SAFETY: as in `column`, and the table is borrowed exclusively.
        Some(unsafe { slice::from_raw_parts_mut(self.pointer(column.index)?, self.len()) })
    }

    /// A [plain](Layout::add_plain) column, unless there is none at that position.
    #[inline]
    pub fn bytes(&self, column: usize) -> Option<&[u8]> {
        // SAFETY: the rows are in the table, and all bytes of a plain column's are initialized.
        self.byte_range(column, 0..self.len()).map(|bytes| unsafe { &*bytes })
    }

    pub(crate) fn bytes_mut(&mut self, column: usize) -> Option<&mut [u8]> {
        // SAFETY: as in `bytes`, and the table is borrowed exclusively.
        self.byte_range(column, 0..self.len()).map(|bytes| unsafe { &mut *bytes })
    }

    /// Some rows of a column, if it is plain.
    #[inline]
    pub(crate) fn byte_range(&self, column: usize, rows: Range<usize>) -> Option<*mut [u8]> {
        let column = self.columns.get(column).filter(|it| it.info.plain.is_some())?;
        let length = rows.len() * column.item_size();
        Some(std::ptr::slice_from_raw_parts_mut(column.at(rows.start), length))
    }

    /// The start of a column, if it holds `T`.
    #[inline]
    pub(crate) fn pointer<T: Component>(&self, index: usize) -> Option<*mut T> {
        Some(self.untyped_pointer(index, TypeId::of::<T>())?.cast())
    }

    #[inline]
    fn untyped_pointer(&self, index: usize, id: TypeId) -> Option<*mut u8> {
        let column = self.columns.get(index)?;
        (column.info.id == id).then(|| column.data())
    }

    #[inline]
    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// Makes room for `rows` rows in all, keeping values beyond `len` that fit the old capacity.
    #[inline]
    pub(crate) fn make_room(&mut self, rows: usize) {
        if rows > self.capacity {
            self.grow(rows);
        }
    }

    #[cold]
    fn grow(&mut self, rows: usize) {
        let capacity = rows.max(self.capacity * 2).max(16);
        // Checked for all columns first: a panic halfway would leave them with two capacities.
        let fits = self.columns.iter().all(|column| column.allocation(capacity).is_some());
        assert!(fits && u32::try_from(capacity).is_ok(), "a table of {rows} rows is too large");
        self.entities.reserve_exact(capacity - self.len());
        self.lent.resize_with(capacity.div_ceil(CHUNK_ROWS), AtomicBool::default);
        for column in &mut self.columns {
            // SAFETY: all columns have the table's capacity, and it only grows.
            unsafe { column.resize(self.capacity, capacity) };
        }
        self.capacity = capacity;
        if self.trimming == Trimming::Done {
            self.trimming = Trimming::Regretted;
        }
    }

    /// Gives memory back if it has lost many rows without gaining one, as an army does.
    pub(crate) fn trim(&mut self) {
        let len = self.len();
        if self.trimming == Trimming::Regretted || self.peak <= len + len / 16 + CHUNK_ROWS {
            return;
        }
        for column in &mut self.columns {
            // SAFETY: all columns have the table's capacity, and no value beyond its length.
            unsafe { column.resize(self.capacity, len) };
        }
        (self.capacity, self.peak, self.trimming) = (len, len, Trimming::Done);
    }

    pub(crate) fn has_prototype(&self) -> bool {
        self.layout.columns().iter().all(|column| column.prototype.is_some())
    }

    /// Writes `count` prototype rows after the last row. The caller gives them entities.
    ///
    /// If a clone panics, the values that were written are dropped again.
    pub(crate) fn fill(&mut self, count: usize) {
        let (len, end) = (self.len(), self.len().saturating_add(count));
        self.make_room(end);
        self.peak = end;
        let (mut panic, mut full_columns, mut in_next) = (DeferredPanic::default(), 0, 0);
        let is_filled = panic.catch(|| {
            for (column, info) in self.columns.iter().zip(self.layout.columns()) {
                in_next = 0;
                let prototype = info.prototype.as_deref().expect("a fixed table has prototypes");
                // SAFETY: a prototype has its column's type, and room was just made.
                unsafe { prototype.fill(column.at(len), count, &mut in_next) };
                full_columns += 1;
            }
        });
        if !is_filled {
            for (index, column) in self.columns[..=full_columns].iter_mut().enumerate() {
                let written = if index < full_columns { count } else { in_next };
                // SAFETY: these values were just written, and their rows have no entities.
                unsafe { column.drop_rows(len..len + written, &mut panic) };
            }
        }
        panic.resume();
    }

    /// Gives the rows to other entities, adding prototype rows or dropping the last ones to match.
    pub(crate) fn reassign(&mut self, entities: &[Entity]) {
        let before = self.len();
        self.fill(entities.len().saturating_sub(before));
        entities.clone_into(&mut self.entities);
        let mut panic = DeferredPanic::default();
        // SAFETY: these rows were in the table, and are now beyond its length.
        unsafe { self.drop_rows(entities.len().min(before)..before, &mut panic) };
        panic.resume();
    }

    /// Drops all rows. The caller releases their ids.
    pub(crate) fn clear(&mut self, panic: &mut DeferredPanic) {
        let before = self.len();
        self.entities.clear();
        // SAFETY: these rows were in the table, and are now beyond its length.
        unsafe { self.drop_rows(0..before, panic) };
    }

    /// Removes a row by moving the last one into it, and tells `moved` about that entity.
    #[inline]
    pub(crate) fn swap_remove(&mut self, row: u32, moved: impl FnOnce(Entity)) {
        let row = row as usize;
        self.entities.swap_remove(row);
        let last = self.len();
        if row < last {
            for column in &mut self.columns {
                // SAFETY: both rows were in the table.
                unsafe { column.retire(row, last) };
            }
            moved(self.entities[row]);
        }
        // Dropped last, so that a panicking drop finds the table in order.
        let mut panic = DeferredPanic::default();
        // SAFETY: the row was retired, and is beyond the table's length.
        unsafe { self.drop_rows(last..last + 1, &mut panic) };
        panic.resume();
    }

    /// Repeats, column by column, the swaps that `holes` records for the entities.
    pub(crate) fn close_holes(&mut self) {
        let before = self.len() + self.holes.len();
        for column in &mut self.columns {
            for (&hole, last) in self.holes.iter().zip((0..before).rev()) {
                if (hole as usize) < last {
                    // SAFETY: both rows were in the table.
                    unsafe { column.retire(hole as usize, last) };
                }
            }
        }
    }

    /// Drops the values in rows that have lost their entities.
    ///
    /// # Safety
    /// The rows lie beyond the table's length, and hold values or were just retired.
    #[inline]
    pub(crate) unsafe fn drop_rows(&mut self, rows: Range<usize>, panic: &mut DeferredPanic) {
        for column in &mut self.columns {
            // SAFETY: as the caller promises.
            unsafe { column.drop_rows(rows.clone(), panic) };
        }
    }

    /// Makes row `n` of every column hold what row `order[n]` held.
    ///
    /// # Safety
    /// `order` is a permutation of the rows.
    pub(crate) unsafe fn permute_columns(
        &mut self,
        order: &[u32],
        executor: &dyn Executor,
        scratch: &mut [Scratch],
    ) {
        executor.share_mut(scratch, &mut self.columns, |scratch, _, column| {
            // SAFETY: as the caller promises.
            unsafe { column.permute(order, scratch) }
        });
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let mut panic = DeferredPanic::default();
        self.clear(&mut panic);
        for column in &mut self.columns {
            // SAFETY: all columns have the table's capacity, and no value is left.
            unsafe { column.resize(self.capacity, 0) };
        }
        // An earlier table may have panicked too, and a second panic would abort.
        if !thread::panicking() {
            panic.resume();
        }
    }
}
