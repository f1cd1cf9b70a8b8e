//! Finding one path.

mod access;
mod corners;
mod portals;
mod taut;

use glam::IVec2;

use self::corners::CornerSearch;
use self::portals::PortalSearch;
use crate::cost::{Cost, STEP, UNREACHABLE, distance};
use crate::grid::Grid;

/// Up to this distance, going out of the way to a portal would show, so corners are searched too.
/// It is more than the diagonal of a tile, since a way within one may pass no portal at all.
const SHORT_TRIP: Cost = 48 * STEP;

/// The work of testing a line. One unit is the work of looking at an entry of a table.
const LINE_WORK: usize = 12;
/// The work of adding to a heap, and of taking from it later.
const HEAP_WORK: usize = 12;

/// The memory that searches work in. Keep one for each thread, and use it for any grid.
#[derive(Default)]
pub struct Searcher {
    portals: PortalSearch,
    corners: CornerSearch,
    /// The path before it is pulled taut, and after.
    rough: Vec<IVec2>,
    path: Vec<IVec2>,
    work: usize,
}

impl Searcher {
    /// A short path between two cells, if they are connected. It starts with `from` and ends with
    /// `to`, and each of its cells [sees](Grid::sees) the next.
    pub fn find(&mut self, grid: &Grid, from: IVec2, to: IVec2) -> Option<&[IVec2]> {
        self.work = LINE_WORK;
        self.path.clear();
        if grid.sees(from, to) {
            self.path.extend([from, to]);
            return Some(&self.path);
        }
        if grid.region(from)? != grid.region(to)? {
            return None;
        }
        let (rough, work) = (&mut self.rough, &mut self.work);
        let mut cost = UNREACHABLE;
        if distance(from, to) <= SHORT_TRIP {
            cost = self.corners.run(grid, [from, to], rough, work);
        }
        if !corners::is_surely_best([from, to], cost) {
            cost = self.portals.run(grid, [from, to], cost, rough, work);
        }
        (cost < UNREACHABLE).then(|| {
            taut::pull(grid, rough, &mut self.path, work);
            &*self.path
        })
    }

    /// How much work the last search was, for budgets that must be the same on any machine. It
    /// leaves out the making of tables. A unit takes about 2 ns.
    pub fn work(&self) -> usize {
        self.work
    }
}
