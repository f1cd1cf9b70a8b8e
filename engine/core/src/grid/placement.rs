//! Where one chunk's rows go in the grid.

use std::ops::Range;

use phalanx_ecs::CHUNK_ROWS;

use super::cells::Cells;
use super::{Layout, MOVING, Mark, RESTING, make_room};
use crate::base::vector::{self, Kernel, Vector};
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

/// The size of a chunk's objects.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    /// That of the bounding circle.
    pub(crate) radius: f32,
    /// How much wider the bounding sphere is.
    pub(crate) bulge: f32,
}

#[derive(Default)]
pub(crate) struct Placement {
    /// Each row's cell within its band.
    pub(super) places: Vec<u32>,
    pub(super) slots: Vec<u32>,
    /// The rows, by band.
    pub(super) order: Vec<u8>,
    runs: Vec<Run>,
    former_runs: Vec<Run>,
    pub(super) extent: Extent,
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
        (extent, can_move): (Extent, bool),
        marks: &[Mark],
        ids: Option<&[ObjectId]>,
        layout: &Layout,
    ) {
        self.home = layout.home(extent.radius + extent.bulge);
        let (cells, is_small) = (layout.cells[self.home], self.home == RESTING);
        (self.extent, self.can_move, self.changed) = (extent, can_move && is_small, true);
        if let Some(ids) = ids {
            refill(&mut self.slots, ids.iter().map(|id| id.index()));
        }
        let bands = &mut [0; CHUNK_ROWS][..marks.len()];
        make_room(&mut self.places, marks.len());
        self.places.resize(marks.len(), 0);
        let disorder = vector::run(Locate { marks, cells, bands, places: &mut self.places });
        // Tables are sorted by the fine cells, which may not put larger ones in order.
        self.disorder = if is_small { disorder } else { 0 };

        std::mem::swap(&mut self.runs, &mut self.former_runs);
        self.runs.clear();
        self.group_by_band(bands);
    }

    fn group_by_band(&mut self, bands: &[u16]) {
        const NEARBY: usize = 256;
        let Self { order, runs, .. } = self;
        let (first, last) =
            bands.iter().fold((u16::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)));
        refill(order, (0..bands.len()).map(|row| row as u8));
        let mut add_run = |band, length: usize| {
            let start = runs.last().map_or(0, |run: &Run| run.end);
            runs.push(Run { band, start, end: start + length as u16 });
            start
        };
        if bands.is_empty() {
        } else if first == last {
            add_run(first, bands.len());
        } else if usize::from(last - first) < NEARBY {
            let bucket = |band: u16| usize::from(band - first) % NEARBY;
            let mut next = [0u16; NEARBY];
            bands.iter().for_each(|&band| next[bucket(band)] += 1);
            for (band, count) in (first..=last).zip(&mut next).filter(|(_, count)| **count > 0) {
                *count = add_run(band, usize::from(*count));
            }
            for (row, &band) in bands.iter().enumerate() {
                order[usize::from(next[bucket(band)])] = row as u8;
                next[bucket(band)] += 1;
            }
        } else {
            let band = |row: &u8| bands[usize::from(*row)];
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

    /// How many rows it has placed, if those still hold the same objects.
    pub(crate) fn placed_among(&self, ids: &[ObjectId]) -> Option<usize> {
        let same =
            ids.get(..self.slots.len())?.iter().map(|id| id.index()).eq(self.slots.iter().copied());
        same.then_some(self.slots.len())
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

/// Finds the band and the place of each row, and counts those that are out of order. Its loops are
/// plain enough for the compiler to make vector code of.
struct Locate<'a> {
    marks: &'a [Mark],
    cells: Cells,
    bands: &'a mut [u16],
    places: &'a mut [u32],
}

impl Kernel for Locate<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        let Self { marks, cells, bands, places } = self;
        let keys = &mut [0; CHUNK_ROWS][..marks.len()];
        for (key, mark) in keys.iter_mut().zip(marks) {
            *key = cells.key(mark.position.xy());
        }
        for ((&key, band), place) in keys.iter().zip(bands).zip(places) {
            (*band, *place) = (cells.band_of(key), cells.index_of(key));
        }
        let mut disorder = 0;
        for row in 1..keys.len() {
            disorder += u32::from((keys[row] >> 16) + 1 < keys[row - 1] >> 16);
        }
        disorder as usize
    }
}
