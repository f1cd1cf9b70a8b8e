//! The engine's notes on tables and chunks: what is due, and what has been written.
//!
//! All of it is a cache. Chunks are numbered across tables, and a job only touches its own chunk's
//! atomics, so relaxed order is enough.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use phalanx_ecs::{CHUNK_ROWS, Location, TableId};

use super::{Content, PartMask, Template, TemplateId};
use crate::base::Tick;

/// Says that rows have come, gone or moved.
pub(crate) const RESHAPED: PartMask = PartMask::MAX;

pub(crate) struct TableNote {
    pub(crate) id: TableId,
    pub(crate) template: TemplateId,
    /// The number of each of its chunks.
    pub(crate) chunks: Vec<u32>,
    /// Where its modules' counters start in each lane.
    pub(crate) counters: usize,
    pub(crate) sorted_at: Option<Tick>,
}

pub(crate) struct ChunkNote {
    pub(crate) table: TableId,
    pub(crate) index: usize,
    /// For each module, a tick before which no row is due.
    earliest: Box<[AtomicU32]>,
    /// The parts that were written and published before the transform phase had seen them.
    unplaced: AtomicU64,
}

pub(crate) struct ChunkDirectory {
    /// The notes on each table, by table id.
    pub(crate) tables: Vec<TableNote>,
    pub(crate) table_of: Vec<Option<TableId>>,
    pub(crate) chunks: Vec<ChunkNote>,
    /// For each chunk, a tick before which no module is due. It is kept apart for quick scans.
    due: Vec<AtomicU32>,
    dirty: Vec<AtomicU64>,
    pub(crate) counters: usize,
    /// The templates that have tables, in order.
    pub(crate) templates: Vec<TemplateId>,
}

impl ChunkDirectory {
    pub(crate) fn new(content: &Content) -> Self {
        let table_of = vec![None; content.templates.len()];
        let (tables, chunks, due, dirty) = Default::default();
        Self { tables, table_of, chunks, due, dirty, counters: 0, templates: Vec::new() }
    }

    pub(crate) fn add_table(&mut self, id: TableId, template: &Template) {
        self.table_of[template.id().index()] = Some(id);
        self.templates
            .insert(self.templates.partition_point(|&it| it < template.id()), template.id());
        let counters = self.counters;
        self.counters += template.slots.len();
        self.tables.push(TableNote {
            id,
            template: template.id(),
            chunks: Vec::new(),
            counters,
            sorted_at: None,
        });
    }

    /// Notes that some rows are new, or hold other objects than before.
    pub(crate) fn replace_rows(
        &mut self,
        table: TableId,
        template: &Template,
        rows: std::ops::Range<usize>,
    ) {
        for index in rows.start / CHUNK_ROWS..rows.end.div_ceil(CHUNK_ROWS) {
            let numbers = &mut self.tables[table.index()].chunks;
            if index == numbers.len() {
                numbers.push(self.chunks.len() as u32);
                let earliest = template.slots.iter().map(|_| AtomicU32::new(0)).collect();
                self.chunks.push(ChunkNote { table, index, earliest, unplaced: AtomicU64::new(0) });
                self.due.push(AtomicU32::new(0));
                self.dirty.push(AtomicU64::new(0));
            }
            let chunk = numbers[index] as usize;
            self.chunks[chunk].earliest.iter_mut().for_each(|earliest| *earliest.get_mut() = 0);
            *self.due[chunk].get_mut() = 0;
            *self.dirty[chunk].get_mut() = RESHAPED;
        }
    }

    /// Notes that a table's last row, now number `len`, has moved into a gap.
    pub(crate) fn close_gap(&mut self, gap: Location, len: usize) {
        let numbers = &self.tables[gap.table.index()].chunks;
        let [to, from] = [gap.row as usize, len].map(|row| numbers[row / CHUNK_ROWS]);
        for (slot, earliest) in (0..).zip(&self.chunks[from as usize].earliest) {
            self.lower_earliest(to, slot, Tick(earliest.load(Relaxed)));
        }
        self.mark_dirty(to, RESHAPED);
        self.mark_dirty(from, RESHAPED);
    }

    #[inline]
    pub(crate) fn chunk_at(&self, at: Location) -> u32 {
        self.tables[at.table.index()].chunks[at.row as usize / CHUNK_ROWS]
    }

    #[inline]
    pub(crate) fn earliest(&self, chunk: u32, slot: u16) -> Tick {
        Tick(self.chunks[chunk as usize].earliest[usize::from(slot)].load(Relaxed))
    }

    #[inline]
    pub(crate) fn set_earliest(&self, chunk: u32, slot: u16, tick: Tick) {
        self.chunks[chunk as usize].earliest[usize::from(slot)].store(tick.0, Relaxed);
    }

    #[inline]
    pub(crate) fn lower_earliest(&self, chunk: u32, slot: u16, tick: Tick) {
        if tick < self.earliest(chunk, slot) {
            self.set_earliest(chunk, slot, tick);
        }
        // As in `mark_dirty`.
        if tick.0 < self.due[chunk as usize].load(Relaxed) {
            self.set_due(chunk, tick);
        }
    }

    #[inline]
    pub(crate) fn set_due(&self, chunk: u32, tick: Tick) {
        self.due[chunk as usize].store(tick.0, Relaxed);
    }

    #[inline]
    pub(crate) fn mark_dirty(&self, chunk: u32, parts: PartMask) {
        let dirty = &self.dirty[chunk as usize];
        let before = dirty.load(Relaxed);
        // Other threads' chunks share the cache line, which each store would take from them.
        if before | parts != before {
            dirty.store(before | parts, Relaxed);
        }
    }

    pub(crate) fn mark_all_reshaped(&mut self) {
        self.dirty.iter_mut().for_each(|dirty| *dirty.get_mut() = RESHAPED);
    }

    pub(crate) fn take_dirty(&self, chunk: usize) -> PartMask {
        let dirty = self.dirty[chunk].load(Relaxed);
        self.dirty[chunk].store(0, Relaxed);
        let unplaced = &self.chunks[chunk].unplaced;
        unplaced.store(unplaced.load(Relaxed) | dirty, Relaxed);
        dirty
    }

    /// The parts that may have been written since this was last asked.
    pub(crate) fn take_unplaced(&self, chunk: u32) -> PartMask {
        let published = self.chunks[chunk as usize].unplaced.swap(0, Relaxed);
        published | self.dirty[chunk as usize].load(Relaxed)
    }

    pub(crate) fn list_due(&mut self, now: Tick, chunks: &mut Vec<u32>) {
        list(&mut self.due, |due| *due.get_mut() <= now.0, chunks);
    }

    /// Whether one of the parts may have changed since the chunk was published.
    #[inline]
    pub(crate) fn is_written(&self, chunk: u32, parts: PartMask) -> bool {
        self.dirty[chunk as usize].load(Relaxed) & parts != 0
    }

    pub(crate) fn list_written(&mut self, parts: PartMask, chunks: &mut Vec<u32>) {
        list(&mut self.dirty, |dirty| *dirty.get_mut() & parts != 0, chunks);
    }
}

/// Tests a block at a time without branching, which makes an idle world nearly free.
fn list<T>(items: &mut [T], wanted: impl Fn(&mut T) -> bool, found: &mut Vec<u32>) {
    const BLOCK: usize = 32;
    found.clear();
    for (first, block) in (0..).step_by(BLOCK).zip(items.chunks_mut(BLOCK)) {
        if block.iter_mut().fold(false, |any, item| any | wanted(item)) {
            found.extend(
                (first..).zip(block).filter_map(|(index, item)| wanted(item).then_some(index)),
            );
        }
    }
}
