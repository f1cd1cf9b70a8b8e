//! How the map is cut into cells and bands. No result depends on it.

use std::ops::Range;

use crate::math::Vec2;

const OBJECTS_PER_CELL: f32 = 4.0;
const OBJECTS_PER_BAND: usize = 2048;
const MAX_COLUMNS: f32 = 4096.0;

/// A cell's line in the high half and its column in the low half, so that keys sort by line.
pub(crate) type CellKey = u32;

/// Lines wrap round when there are few objects on a large map, so memory follows the population.
/// A search passes over the far objects that then share its cells.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cells {
    population: usize,
    per_unit: f32,
    columns: u32,
    last: Vec2,
    /// A power of two.
    lines: u32,
    band_shift: u32,
}

impl Cells {
    pub(crate) fn new(map: Vec2, scale: f32, population: usize) -> Self {
        let population = population.max(64);
        let natural = (map.x * map.y * OBJECTS_PER_CELL / population as f32).sqrt();
        // Armies gather, so on an empty map a cell must stay about as large as a few units.
        let size = natural.clamp(scale, 8.0 * scale).max(map.max_element() / MAX_COLUMNS);
        let last = (map / size).floor();
        let (columns, needed) = (last.x as u32 + 1, last.y as u32 + 1);
        let affordable = (4 * population / columns as usize).max(16) as u32;
        let lines = needed.min(affordable).next_power_of_two();
        let bands = (population / OBJECTS_PER_BAND).max(1) as u32;
        let band_shift = (needed.min(lines) / bands).max(1).ilog2();
        Self { population, per_unit: 1.0 / size, columns, last, lines, band_shift }
    }

    /// Whether they were cut for about this many objects.
    pub(crate) fn suit(self, population: usize) -> bool {
        (self.population / 3..self.population * 2).contains(&population.max(64))
    }

    pub(crate) fn bands(self) -> usize {
        (self.lines >> self.band_shift) as usize
    }

    pub(crate) fn per_band(self) -> usize {
        (self.columns << self.band_shift) as usize
    }

    #[inline]
    pub(crate) fn key(self, at: Vec2) -> CellKey {
        let (column, line) = self.locate(at);
        (line & (self.lines - 1)) << 16 | column
    }

    #[inline]
    pub(crate) fn band_of(self, key: CellKey) -> u16 {
        (key >> 16 >> self.band_shift) as u16
    }

    /// A cell's position within its band.
    #[inline]
    pub(crate) fn index_of(self, key: CellKey) -> usize {
        self.start_of(key >> 16).1 + (key & 0xffff) as usize
    }

    /// A line's band, and the position of its first cell there.
    #[inline]
    pub(crate) fn start_of(self, line: u32) -> (usize, usize) {
        let line = line & (self.lines - 1);
        let within = line & ((1 << self.band_shift) - 1);
        ((line >> self.band_shift) as usize, (within * self.columns) as usize)
    }

    /// The lines and columns that a circle can touch, with no line twice.
    #[inline]
    pub(crate) fn around(self, center: Vec2, reach: f32) -> (Range<u32>, Range<usize>) {
        // The margin outweighs rounding, so that the exact test alone decides what is found.
        let reach = (center.abs() + reach) * 1e-6 + reach;
        let ((left, bottom), (right, top)) =
            (self.locate(center - reach), self.locate(center + reach));
        (bottom..(top + 1).min(bottom + self.lines), left as usize..right as usize + 1)
    }

    /// What is off the map counts as being at its edge.
    #[inline]
    fn locate(self, at: Vec2) -> (u32, u32) {
        // Adding 2^23 leaves the rounded value in the low bits, which is cheaper than a cast.
        const SHIFT: f32 = 8_388_608.0;
        let axis = |value: f32, last: f32| {
            let cell = value * self.per_unit - 0.5;
            let cell = if cell > 0.0 { cell } else { 0.0 };
            ((if cell < last { cell } else { last }) + SHIFT).to_bits() & 0xffff
        };
        (axis(at.x, self.last.x), axis(at.y, self.last.y))
    }
}
