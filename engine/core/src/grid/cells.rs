//! How the map is cut into cells and bands. No result depends on it.

use std::ops::Range;

use wide::bytemuck::cast;
use wide::{f32x4, i32x4};

use crate::base::math::Vec2;

const OBJECTS_PER_CELL: f32 = 4.0;
const OBJECTS_PER_BAND: usize = 2048;
/// A small world has smaller bands, so that threads can share them.
const FEWEST_PER_BAND: usize = 512;
const MAX_COLUMNS: f32 = 4096.0;

/// A cell's line in the high half and its column in the low half, so that keys sort by line.
pub(crate) type CellKey = u32;

/// Lines wrap round when there are few objects on a large map, so memory follows the population.
/// A search passes over the far objects that then share its cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cells {
    population: usize,
    per_unit: Vec2,
    columns: u32,
    last: Vec2,
    /// The number of lines, which is a power of two.
    lines: u32,
    band_shift: u32,
}

impl Cells {
    pub(crate) fn new(map: Vec2, scale: f32, population: usize) -> Self {
        let population = population.max(64);
        let natural = (map.x * map.y * OBJECTS_PER_CELL / population as f32).sqrt();
        // Armies gather, so on an empty map a cell must stay about as large as a few units.
        let height = natural.clamp(scale, 6.0 * scale);
        // A search pays for each line that it crosses, but not for each column.
        let size = Vec2::new(height / 2.0, height).max(map / MAX_COLUMNS);
        let last = (map / size).floor();
        let (columns, needed) = (last.x as u32 + 1, last.y as u32 + 1);
        let affordable = (8 * population / columns as usize).max(16) as u32;
        let lines = needed.min(affordable).next_power_of_two();
        let bands =
            (population / OBJECTS_PER_BAND).max((population / FEWEST_PER_BAND).clamp(1, 8)) as u32;
        let band_shift = (needed.min(lines) / bands).max(1).ilog2();
        Self { population, per_unit: 1.0 / size, columns, last, lines, band_shift }
    }

    /// One cell for the whole map.
    pub(crate) fn single() -> Self {
        Self { columns: 1, lines: 1, ..Self::default() }
    }

    /// Whether the cells were cut for about this many objects.
    pub(crate) fn suit(self, population: usize) -> bool {
        (self.population / 3..self.population * 2).contains(&population.max(64))
    }

    pub(crate) fn bands(self) -> usize {
        (self.lines >> self.band_shift) as usize
    }

    /// How many bands are on the map. The rest only round the number of lines up.
    pub(crate) fn bands_in_use(self) -> usize {
        (self.last.y as u32 + 1).min(self.lines).div_ceil(1 << self.band_shift) as usize
    }

    /// How many objects a band holds, if they are spread evenly.
    pub(crate) fn objects_per_band(self) -> usize {
        self.population / self.bands_in_use()
    }

    #[inline]
    pub(crate) fn height(self) -> f32 {
        1.0 / self.per_unit.y
    }

    pub(crate) fn size(self) -> Vec2 {
        1.0 / self.per_unit
    }

    pub(crate) fn per_line(self) -> usize {
        self.columns as usize
    }

    pub(crate) fn per_band(self) -> usize {
        (self.columns << self.band_shift) as usize
    }

    #[inline]
    pub(crate) fn key(self, at: Vec2) -> CellKey {
        let [column, line, ..] = self.locate(f32x4::from([at.x, at.y, 0.0, 0.0]));
        (line & (self.lines - 1)) << 16 | column
    }

    #[inline]
    pub(crate) fn band_of(self, key: CellKey) -> u16 {
        (key >> 16 >> self.band_shift) as u16
    }

    /// A cell's position within its band.
    #[inline]
    pub(crate) fn index_of(self, key: CellKey) -> u32 {
        (key >> 16 & ((1 << self.band_shift) - 1)) * self.columns + (key & 0xffff)
    }

    /// A line's band, and the position of its first cell there.
    #[inline]
    pub(crate) fn start_of(self, line: u32) -> (usize, usize) {
        let line = line & (self.lines - 1);
        let within = line & ((1 << self.band_shift) - 1);
        ((line >> self.band_shift) as usize, (within * self.columns) as usize)
    }

    /// The lines and columns that a circle can touch, with no line twice.
    #[inline(always)]
    pub(crate) fn around(self, center: Vec2, reach: f32) -> (Range<u32>, Range<usize>) {
        // The margin outweighs rounding, so that the exact test alone decides what is found.
        let reach = (center.abs() + reach) * 1e-6 + reach;
        let corners = f32x4::from([center.x, center.y, center.x, center.y])
            + f32x4::from([-reach.x, -reach.y, reach.x, reach.y]);
        self.span(corners)
    }

    /// The most lines and columns that [`around`](Self::around) gives for a reach, if that is few.
    pub(crate) fn most_around(self, reach: f32) -> Option<[u32; 2]> {
        let most = 2.0 * reach * self.per_unit + 2.0;
        most.cmplt(Vec2::new(13.0, 5.0)).all().then_some([most.y as u32, most.x as u32])
    }

    /// The lines and columns that a rectangle can touch, with no margin.
    #[inline(always)]
    pub(crate) fn between(self, low: Vec2, high: Vec2) -> (Range<u32>, Range<usize>) {
        self.span(f32x4::from([low.x, low.y, high.x, high.y]))
    }

    #[inline(always)]
    fn span(self, corners: f32x4) -> (Range<u32>, Range<usize>) {
        let [left, bottom, right, top] = self.locate(corners);
        (bottom..(top + 1).min(bottom + self.lines), left as usize..right as usize + 1)
    }

    /// The columns and lines of two points. What is off the map counts as being at its edge.
    #[inline(always)]
    fn locate(self, points: f32x4) -> [u32; 4] {
        let twice = |pair: Vec2| f32x4::from([pair.x, pair.y, pair.x, pair.y]);
        let cells =
            (points * twice(self.per_unit)).fast_max(f32x4::ZERO).fast_min(twice(self.last));
        // Only a NaN can be out of range here, and nothing is ever found near one.
        cast::<_, [u32; 4]>(cells.fast_trunc_int() & i32x4::splat(0xffff))
    }
}
