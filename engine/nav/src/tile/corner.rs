//! The cells that lie diagonally off a corner of what is closed. Short paths turn only there.

use glam::IVec2;

use crate::bitmap::ones;
use crate::cells::{Cells, SIDE, TILE};

/// A cell of a tile, with the slopes of the lines that can pass its obstacle.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    x: u8,
    y: u8,
    takes_rising: bool,
    takes_falling: bool,
}

impl Corner {
    /// One that takes lines of any slope.
    pub(crate) fn anywhere(cell: IVec2) -> Self {
        Self { x: cell.x as u8, y: cell.y as u8, takes_rising: true, takes_falling: true }
    }

    pub(super) fn find_all(cells: &Cells, origin: IVec2, found: &mut Vec<Self>) {
        // Bit 1 of row 1 is the origin.
        let rows: [u64; SIDE + 2] = std::array::from_fn(|y| {
            let first = origin + IVec2::Y * (y as i32 - 1);
            let [west, east] = [-1, TILE].map(|x| u64::from(cells.is_open(first + IVec2::X * x)));
            west | u64::from(cells.row(first)) << 1 | east << (SIDE + 1)
        });
        for (y, &[below, row, above]) in (0..).zip(rows.array_windows()) {
            let west = |other: u64| ((row & other & row << 1 & !(other << 1)) >> 1) as u32;
            let east = |other: u64| ((row & other & row >> 1 & !(other >> 1)) >> 1) as u32;
            let (rising, falling) = (west(above) | east(below), west(below) | east(above));
            found.extend(ones(rising | falling).map(|x| Self {
                x: x as u8,
                y,
                takes_rising: rising >> x & 1 == 1,
                takes_falling: falling >> x & 1 == 1,
            }));
        }
    }

    #[inline]
    pub(crate) fn cell(self) -> IVec2 {
        IVec2::new(self.x.into(), self.y.into())
    }

    /// Whether a short path can turn here from or into a direction. One that points at the
    /// obstacle, or away from it, would be shorter without the corner.
    #[inline]
    pub(crate) fn turns_from(self, direction: IVec2) -> bool {
        let slope = direction.x * direction.y;
        (slope <= 0 || self.takes_rising) & (slope >= 0 || self.takes_falling)
    }
}
