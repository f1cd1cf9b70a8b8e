//! A bit for each cell of the fog.

use phalanx_core::Content;
use phalanx_core::prelude::*;

use crate::model::GameData;

/// A cell of the fog is this many of the map's across, unless `GameData` says otherwise.
const COARSENESS: f32 = 4.0;
/// The most cells along a side. A larger map has larger cells.
const MOST_CELLS: i32 = 1024;

/// How the cells lie on the map, and in a list of words. Each row starts a new word.
#[derive(State, Clone, Copy, Default)]
#[state(name = "Lattice")]
pub(super) struct FogGrid {
    /// How many cells make a unit of distance.
    density: f32,
    size: IVec2,
}

impl FogGrid {
    pub(super) fn new(map: Vec2, content: &Content) -> Self {
        let given = GameData::of(content).partition_cell_size.filter(|&side| side > 0.0);
        let side = given
            .unwrap_or(COARSENESS * content.scale().cell)
            .max(map.max_element() / MOST_CELLS as f32);
        let size = (map / side).ceil().as_ivec2().clamp(IVec2::ONE, IVec2::splat(MOST_CELLS));
        Self { density: 1.0 / side, size }
    }

    pub(super) fn words(self) -> usize {
        self.size.y as usize * self.stride()
    }

    /// The bit of the cell that holds a place, or else of the nearest.
    #[inline]
    pub(super) fn bit(self, at: Vec2) -> usize {
        let last = self.size.clamp(IVec2::ONE, IVec2::splat(MOST_CELLS)) - 1;
        let cell = (at * self.density).as_ivec2().clamp(IVec2::ZERO, last);
        cell.y as usize * self.stride() * 64 + cell.x as usize
    }

    #[inline]
    pub(super) fn has(self, cells: &[u64], at: Vec2) -> bool {
        let bit = self.bit(at);
        cells.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
    }

    /// Sets the cells that are within a range of any of the `viewers`, and clears those.
    pub(super) fn light(self, viewers: &mut [u64], range: f32, lit: &mut [u64]) {
        let (stride, last) = (self.stride(), self.size - 1);
        // Half a cell more makes up for a viewer that is off its cell's centre.
        let radius = (range * self.density + 0.5).min(2.0 * MOST_CELLS as f32);
        let half_chord = |rise: i32| (radius * radius - (rise * rise) as f32).sqrt() as i32;
        let chords: smallvec::SmallVec<[_; 32]> = (0..=radius as i32).map(half_chord).collect();
        for (index, word) in viewers.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            let (y, origin) = ((index / stride) as i32, (index % stride * 64) as i32);
            let rows = (y - radius as i32).max(0)..=(y + radius as i32).min(last.y);
            while *word != 0 {
                let first = word.trailing_zeros();
                let (from, length) =
                    (origin + first as i32, (*word >> first).trailing_ones() as i32);
                *word &= word.wrapping_add(1 << first);
                for row in rows.clone() {
                    let chord = chords[row.abs_diff(y) as usize];
                    let span = [(from - chord).max(0), (from + length - 1 + chord).min(last.x)];
                    fill(&mut lit[row as usize * stride..], span.map(|x| x as usize));
                }
            }
        }
    }

    #[inline]
    fn stride(self) -> usize {
        (self.size.x.clamp(1, MOST_CELLS) as usize).div_ceil(64)
    }
}

/// Sets the bits from the first to the last.
#[inline]
fn fill(words: &mut [u64], [first, last]: [usize; 2]) {
    let (head, tail) = (u64::MAX << (first % 64), u64::MAX >> (63 - last % 64));
    match &mut words[first / 64..=last / 64] {
        [only] => *only |= head & tail,
        [start, middle @ .., end] => {
            (*start, *end) = (*start | head, *end | tail);
            middle.fill(u64::MAX);
        }
        [] => {}
    }
}
