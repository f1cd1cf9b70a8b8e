//! The places where a path may cross from one tile to the next.

use glam::IVec2;

use crate::bitmap::runs;
use crate::cells::{Cells, TILE};

/// An opening between two tiles gets a portal for each stretch of this many cells.
const SPACING: i32 = 16;
/// How many places a search keeps for the portals on a tile's two low sides.
pub(crate) const SLOTS_PER_TILE: usize = 32;

/// Two open cells that face each other across the edge of a tile.
///
/// It holds the higher cell, and whether the other is below it or to its left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Portal(pub(crate) u32);

impl Portal {
    /// Those on one side of a tile, counted from `origin`. `across` points over that side, towards
    /// higher cells.
    pub(crate) fn along(
        cells: &Cells,
        origin: IVec2,
        start: IVec2,
        across: IVec2,
    ) -> impl Iterator<Item = Self> + use<> {
        let line = |first| if across == IVec2::X { cells.column(first) } else { cells.row(first) };
        let openings = runs(line(origin + start) & line(origin + start - across));
        let places = openings.flat_map(|(first, last)| {
            let (length, count) = (last - first + 1, (last - first) / SPACING + 1);
            (0..count).map(move |index| first + length * (2 * index + 1) / (2 * count))
        });
        let portal = move |place| {
            Self(packed(start + (IVec2::ONE - across) * place) | across.y.cast_unsigned())
        };
        places.map(portal)
    }

    /// The lower cell and the higher one.
    #[inline]
    pub(crate) fn cells(self) -> [IVec2; 2] {
        let (high, is_above) = (self.high_cell(), (self.0 & 1) as i32);
        [high - IVec2::new(1 - is_above, is_above), high]
    }

    #[inline]
    pub(crate) fn high_cell(self) -> IVec2 {
        IVec2::new((self.0 >> 1 & 0x7fff) as i32, (self.0 >> 16) as i32)
    }

    /// Which of its cells is in a square of some side at the origin: 0 or 1.
    #[inline]
    pub(crate) fn side_within(self, square: i32) -> usize {
        usize::from(self.high_cell().max_element() < square)
    }

    /// For one that is counted from `origin`.
    #[inline]
    pub(crate) fn plus(self, origin: IVec2) -> Self {
        Self(self.0 + packed(origin))
    }

    #[inline]
    pub(crate) fn minus(self, origin: IVec2) -> Self {
        Self(self.0 - packed(origin))
    }

    /// Its place in a search's notes, on a grid so many tiles across. No two portals on one side
    /// of a tile are neighbours, so each pair of cells needs only one.
    #[inline]
    pub(crate) fn slot(self, across: i32) -> usize {
        let cell = self.high_cell();
        let along = ((cell.x | cell.y) & (TILE - 1)) as usize / 2;
        first_slot(cell, across) + (self.0 & 1) as usize * (SLOTS_PER_TILE / 2) + along
    }
}

/// The first slot of the tile that holds a cell.
#[inline]
pub(crate) fn first_slot(cell: IVec2, across: i32) -> usize {
    let tile = cell >> TILE.ilog2();
    (tile.y * across + tile.x) as usize * SLOTS_PER_TILE
}

#[inline]
fn packed(cell: IVec2) -> u32 {
    (cell.y as u32) << 16 | (cell.x as u32) << 1
}
