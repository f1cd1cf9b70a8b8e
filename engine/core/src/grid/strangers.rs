//! Tells who has no stranger near, at a fraction of the cost of a search.

use super::band::PACKED_CELLS;
use super::{Grid, Tag};
use crate::base::math::Vec2;

/// A circle round an object.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lookout {
    pub(crate) center: Vec2,
    pub(crate) reach: f32,
    pub(crate) side: u8,
    /// Whether it may touch something of another side that makes contacts.
    pub(crate) may_meet: bool,
}

impl Grid {
    /// Sets `may_meet` wherever it could be true. All take the same number of steps, so the CPU
    /// guesses no branch wrong, and works on several at once.
    pub(crate) fn look_for_strangers(&self, lookouts: &mut [Lookout]) {
        const EACH_CELL: u64 = u64::MAX / 0xffff;
        let farthest = lookouts.iter().fold(0.0, |most, it| it.reach.max(most));
        for layer in self.filled_layers() {
            let most = layer.cells.most_around(farthest + layer.largest_radius);
            let [most_lines, most_columns] = most.unwrap_or([2, 1]);
            let packs = (most_columns as usize).div_ceil(PACKED_CELLS);
            for lookout in &mut *lookouts {
                let (lines, columns) =
                    layer.cells.around(lookout.center, lookout.reach + layer.largest_radius);
                let mut sides = 0;
                for step in 0..most_lines {
                    let line = (lines.start + step).min(lines.end.wrapping_sub(1));
                    let (band, first) = layer.cells.start_of(line);
                    for pack in 0..packs {
                        let column = (columns.start + pack * PACKED_CELLS).min(columns.end - 1);
                        let spare = PACKED_CELLS - (columns.end - column).min(PACKED_CELLS);
                        sides |= layer.bands[band].sides(first + column) << (16 * spare);
                    }
                }
                lookout.may_meet |=
                    (sides & (EACH_CELL * u64::from(!Tag::side_code(lookout.side))) != 0)
                        | (lines.len() > most_lines as usize)
                        | (columns.len() > packs * PACKED_CELLS);
            }
        }
    }
}
