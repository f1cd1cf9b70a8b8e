//! Finding the open cell that is nearest to a place.

use glam::IVec2;

use crate::bitmap::runs;
use crate::block::ACROSS;
use crate::cells::TILE;
use crate::grid::Grid;
use crate::regions::Region;

impl Grid {
    /// The cell of a region that is nearest to any cell.
    pub fn nearest_in(&self, region: Region, to: IVec2) -> Option<IVec2> {
        let [low, high] = self.regions().bounds(region)?;
        let has_some = |origin| {
            let mut parts = 0..self.tile(origin).parts.count;
            parts.any(|part| self.region_of_part(origin, part) == region)
        };
        let tiles = [low * ACROSS, high * ACROSS + (ACROSS - 1)];
        self.nearest(to, tiles, &has_some, &|cell| self.region(cell) == Some(region))
    }

    /// The nearest open cell that is accepted, within about 64 cells. Of each run of open cells in
    /// a row of a tile, only the nearest is offered.
    pub fn nearest_open(&self, to: IVec2, accept: &dyn Fn(IVec2) -> bool) -> Option<IVec2> {
        let tile = to.clamp(IVec2::ZERO, self.size() - 1) / TILE;
        let tiles = [(tile - 2).max(IVec2::ZERO), (tile + 2).min((self.size() - 1) / TILE)];
        self.nearest(to, tiles, &|_| true, accept)
    }

    /// Goes through the tiles from `low` to `high`, ring by ring.
    fn nearest(
        &self,
        to: IVec2,
        [low, high]: [IVec2; 2],
        is_worthwhile: &dyn Fn(IVec2) -> bool,
        accept: &dyn Fn(IVec2) -> bool,
    ) -> Option<IVec2> {
        let to = to.clamp(IVec2::ZERO, self.size() - 1);
        let middle = (to / TILE).clamp(low, high);
        let (mut least, mut nearest) = (i32::MAX, None);
        for radius in 0.. {
            let mut is_hopeful = false;
            let tiles = ring(middle, radius).filter(|&tile| tile.clamp(low, high) == tile);
            for origin in tiles.map(|tile| tile * TILE) {
                if to.clamp(origin, origin + TILE - 1).distance_squared(to) >= least {
                    continue;
                }
                is_hopeful = true;
                for y in 0..if is_worthwhile(origin) { TILE } else { 0 } {
                    for (first, last) in runs(self.cells.row(origin + IVec2::Y * y)) {
                        let cell = origin + IVec2::new((to.x - origin.x).clamp(first, last), y);
                        if cell.distance_squared(to) < least && accept(cell) {
                            (least, nearest) = (cell.distance_squared(to), Some(cell));
                        }
                    }
                }
            }
            if !is_hopeful {
                break;
            }
        }
        nearest
    }
}

/// The edge of the square that reaches `radius` from a centre, row by row.
fn ring(center: IVec2, radius: i32) -> impl Iterator<Item = IVec2> {
    (-radius..=radius).flat_map(move |y| {
        let stride = if y.abs() == radius { 1 } else { 2 * radius as usize };
        (-radius..=radius).step_by(stride).map(move |x| center + IVec2::new(x, y))
    })
}
