//! Where one chunk's rows go in the grid.

use std::ops::Range;

use super::cells::{CellKey, Cells};
use super::{Layout, MOVING, Mark, RESTING, make_room};
use crate::base::{ObjectId, Tick};

/// A stretch of [`Placement::order`] that lies in one band.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) band: u16,
    start: u16,
    end: u16,
}

impl Run {
    pub(super) fn range(self) -> Range<usize> {
        self.start.into()..self.end.into()
    }
}

#[derive(Default)]
pub(crate) struct Placement {
    pub(super) keys: Vec<CellKey>,
    pub(super) slots: Vec<u32>,
    /// The rows, by band.
    pub(super) order: Vec<u8>,
    runs: Vec<Run>,
    former_runs: Vec<Run>,
    pub(super) radius: f32,
    /// The layer that it rests in.
    home: usize,
    pub(super) can_move: bool,
    pub(super) moving: bool,
    pub(super) changed: bool,
    pub(super) changed_at: Tick,
    /// How many rows lie well before their predecessor on the map. Sorting the table makes it 0.
    pub(crate) disorder: usize,
}

impl Placement {
    /// Works out the cells again. `ids` is given if rows have come, gone or moved.
    pub(crate) fn update(
        &mut self,
        (radius, can_move): (f32, bool),
        marks: &[Mark],
        ids: Option<&[ObjectId]>,
        layout: &Layout,
    ) {
        self.home = layout.home(radius);
        let (cells, is_small) = (layout.cells[self.home], self.home == RESTING);
        (self.radius, self.can_move, self.changed) = (radius, can_move && is_small, true);
        if let Some(ids) = ids {
            refill(&mut self.slots, ids.iter().map(|id| id.index()));
        }
        refill(&mut self.keys, marks.iter().map(|mark| cells.key(mark.position.xy())));
        let steps = self.keys.iter().zip(self.keys.iter().skip(1));
        // Tables are sorted by the fine cells, which may not put larger ones in order.
        self.disorder =
            steps.filter(|&(before, key)| is_small && (key >> 16) + 1 < before >> 16).count();

        std::mem::swap(&mut self.runs, &mut self.former_runs);
        self.runs.clear();
        self.group_by_band(cells);
    }

    fn group_by_band(&mut self, cells: Cells) {
        const NEARBY: usize = 32;
        let Self { keys, order, runs, .. } = self;
        let (low, high) =
            keys.iter().fold((u32::MAX, 0), |(low, high), &key| (low.min(key), high.max(key)));
        let (first, last) = (cells.band_of(low), cells.band_of(high));
        refill(order, (0..keys.len()).map(|row| row as u8));
        let mut add_run = |band, length: usize| {
            let start = runs.last().map_or(0, |run: &Run| run.end);
            runs.push(Run { band, start, end: start + length as u16 });
            start
        };
        if keys.is_empty() {
        } else if first == last {
            add_run(first, keys.len());
        } else if usize::from(last - first) < NEARBY {
            let bucket = |key: CellKey| usize::from(cells.band_of(key) - first) % NEARBY;
            let mut next = [0u16; NEARBY];
            keys.iter().for_each(|&key| next[bucket(key)] += 1);
            for (band, count) in (first..=last).zip(&mut next).filter(|(_, count)| **count > 0) {
                *count = add_run(band, usize::from(*count));
            }
            for (row, &key) in keys.iter().enumerate() {
                order[usize::from(next[bucket(key)])] = row as u8;
                next[bucket(key)] += 1;
            }
        } else {
            let band = |row: &u8| cells.band_of(keys[usize::from(*row)]);
            order.sort_unstable_by_key(band);
            for rows in order.chunk_by(|a, b| band(a) == band(b)) {
                add_run(band(&rows[0]), rows.len());
            }
        }
    }

    pub(super) fn layer(&self) -> usize {
        if self.moving { MOVING } else { self.home.max(RESTING) }
    }

    pub(super) fn forget(&mut self) {
        self.runs.clear();
        self.moving = false;
    }

    /// The first band that it has rows in.
    pub(crate) fn first_band(&self) -> u16 {
        self.runs.first().map_or(0, |run| run.band)
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(super) fn bands(&self) -> impl Iterator<Item = u16> + '_ {
        self.runs.iter().map(|run| run.band)
    }

    pub(super) fn former_bands(&self) -> impl Iterator<Item = u16> + '_ {
        self.former_runs.iter().map(|run| run.band)
    }
}

#[inline]
fn refill<T>(items: &mut Vec<T>, values: impl ExactSizeIterator<Item = T>) {
    items.clear();
    make_room(items, values.len());
    items.extend(values);
}
