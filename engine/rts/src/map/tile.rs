//! A square of cells, stored as one bit a cell for each thing that can be true of it.

use phalanx_core::prelude::*;
use phalanx_core::{Ground, Surface};

use super::occupant::Occupant;

/// The side of a tile, in cells.
pub(crate) const TILE: i32 = 32;
const CORNERS: usize = TILE as usize + 1;

/// A word for each row of a tile, with bit 0 for the lowest x.
pub(crate) type Plane = [u32; TILE as usize];

#[derive(State, Clone, Default)]
pub(crate) struct Tile {
    pub(super) cliff: Plane,
    pub(super) water: Plane,
    pub(super) rubble: Plane,
    /// The game's own kinds of ground that it has had.
    pub(super) own: Vec<(Id<Surface>, Plane)>,
    /// Under an obstacle.
    pub(super) blocked: Plane,
    pub(super) occupants: Vec<Occupant>,
    /// At the corners of its cells, row by row. A tile at height 0 has none.
    heights: Vec<f32>,
}

/// Where a cell of the map is in the planes of its tile: a row and a mask.
#[inline]
pub(crate) fn bit(cell: IVec2) -> (usize, u32) {
    ((cell.y & (TILE - 1)) as usize, 1 << (cell.x & (TILE - 1)))
}

impl Tile {
    pub(super) fn ground(&self, cell: IVec2) -> Ground {
        let (row, mask) = bit(cell);
        let planes = [
            (&self.cliff, Ground::Cliff),
            (&self.water, Ground::Water),
            (&self.rubble, Ground::Rubble),
        ];
        let own = self.own.iter().map(|(surface, plane)| (plane, Ground::Custom(*surface)));
        let found = planes.into_iter().chain(own).find(|(plane, _)| plane[row] & mask != 0);
        found.map_or(Ground::Clear, |(_, ground)| ground)
    }

    pub(super) fn set_ground(&mut self, cell: IVec2, ground: Ground) {
        let (row, mask) = bit(cell);
        if let Ground::Custom(surface) = ground
            && self.own.iter().all(|(each, _)| *each != surface)
        {
            self.own.push((surface, Plane::default()));
        }
        let own = self.own.iter_mut().map(|(surface, plane)| (plane, Ground::Custom(*surface)));
        for (plane, its) in own.chain([
            (&mut self.cliff, Ground::Cliff),
            (&mut self.water, Ground::Water),
            (&mut self.rubble, Ground::Rubble),
        ]) {
            plane[row] = if its == ground { plane[row] | mask } else { plane[row] & !mask };
        }
    }

    /// The heights at a cell's corners: the lower two, and then the upper two.
    #[inline]
    pub(super) fn corners(&self, cell: IVec2) -> [f32; 4] {
        let first = corner_index(cell & (TILE - 1));
        let at = |offset| self.heights.get(first + offset).copied().unwrap_or(0.0);
        [0, 1, CORNERS, CORNERS + 1].map(at)
    }

    /// `corner` is counted from the tile's own origin.
    pub(super) fn set_height(&mut self, corner: IVec2, height: f32) {
        self.heights.resize(CORNERS * CORNERS, 0.0);
        self.heights[corner_index(corner)] = height;
    }
}

#[inline]
fn corner_index(corner: IVec2) -> usize {
    corner.y as usize * CORNERS + corner.x as usize
}

/// The height within a cell of two flat triangles, which meet on the line from its first corner to
/// its last. `within` goes from 0 to 1.
#[inline]
pub(crate) fn faceted_height([a, b, c, d]: [f32; 4], within: Vec2) -> f32 {
    let (between, long, short) =
        if within.x >= within.y { (b, within.x, within.y) } else { (c, within.y, within.x) };
    a + (between - a) * long + (d - between) * short
}
