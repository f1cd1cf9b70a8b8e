//! A few lines of cells, sorted by counting.

use std::ops::Range;

use super::Cells;
use super::kernels::LANES;
use super::placement::Run;
use crate::view::FrozenChunk;

/// The entries of some cells. Each column has [`LANES`] spare entries, for loads past a span's end.
#[derive(Default)]
pub(super) struct Band {
    /// The first entry of each cell, and then the end. Empty if there are no entries.
    starts: Vec<u32>,
    pub(super) x: Vec<f32>,
    pub(super) y: Vec<f32>,
    pub(super) radius: Vec<f32>,
    pub(super) tag: Vec<u32>,
    pub(super) slot: Vec<u32>,
    pub(super) largest_radius: f32,
    pub(super) all_tags: u32,
    stale: bool,
    sources: Vec<(u32, Run)>,
}

impl Band {
    pub(super) fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The entries of a run of cells.
    #[inline]
    pub(super) fn span(&self, cells: Range<usize>) -> Range<usize> {
        match (self.starts.get(cells.start), self.starts.get(cells.end)) {
            (Some(&start), Some(&end)) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    pub(super) fn clear(&mut self) {
        self.starts.clear();
        (self.largest_radius, self.all_tags, self.stale) = (0.0, 0, false);
    }

    /// Marks it for rebuilding, and tells whether that is news.
    pub(super) fn invalidate(&mut self) -> bool {
        !std::mem::replace(&mut self.stale, true)
    }

    /// Names some of the rows that a stale band is to be rebuilt from.
    #[inline]
    pub(super) fn offer(&mut self, chunk: u32, run: Run) {
        if self.stale {
            self.sources.push((chunk, run));
        }
    }

    pub(super) fn rebuild(&mut self, chunks: &[FrozenChunk], cells: Cells) {
        self.clear();
        if self.sources.is_empty() {
            return;
        }
        let sources = self.sources.iter().map(|&(chunk, run)| {
            let chunk = &chunks[chunk as usize];
            (chunk, &chunk.placement.order[run.range()])
        });

        // Counted two cells up, so that filling leaves each cell's start in its own place.
        self.starts.resize(cells.per_band() + 2, 0);
        let starts = &mut self.starts[..];
        for (chunk, rows) in sources.clone() {
            let keys = &chunk.placement.keys[..];
            rows.iter().for_each(|&row| starts[cells.index_of(keys[usize::from(row)]) + 2] += 1);
        }
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }

        let len = total as usize + LANES;
        let [x, y, radius] =
            [&mut self.x, &mut self.y, &mut self.radius].map(|column| sized(column, len));
        let [tag, slot] = [&mut self.tag, &mut self.slot].map(|column| sized(column, len));
        let mut all_tags = 0;
        for (chunk, rows) in sources {
            let (marks, placement) = (&chunk.marks[..], &chunk.placement);
            let (keys, slots) = (&placement.keys[..marks.len()], &placement.slots[..marks.len()]);
            self.largest_radius = self.largest_radius.max(placement.radius);
            for row in rows.iter().map(|&row| usize::from(row)) {
                let mark = marks[row];
                let next = &mut starts[cells.index_of(keys[row]) + 1];
                let entry = *next as usize;
                *next += 1;
                (x[entry], y[entry], radius[entry]) =
                    (mark.position.0.x, mark.position.0.y, placement.radius);
                (tag[entry], slot[entry]) = (mark.tag.0, slots[row]);
                all_tags |= mark.tag.0;
            }
        }
        self.all_tags = all_tags;
        self.sources.clear();
    }
}

/// Leaves slack when it grows, since objects wander from band to band.
#[inline]
fn sized<T: Clone + Default>(column: &mut Vec<T>, len: usize) -> &mut [T] {
    if column.len() < len {
        column.resize(len + len / 2, T::default());
    }
    &mut column[..len]
}
