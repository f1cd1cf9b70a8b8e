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
/// Most short trips go no farther out of their way than this, and then need no other search.
const DETOUR: Cost = 16 * STEP;

/// The work of testing a line. One unit is the work of looking at an entry of a table.
const LINE_WORK: usize = 12;
/// The work of adding to a heap, and of taking from it later.
const HEAP_WORK: usize = 12;

/// The memory that searches work in. Keep one for each thread, and use it for any grid.
#[derive(Default)]
// Those of two threads may lie side by side, and must not share a cache line.
#[repr(align(128))]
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
        self.portals.may_stop_early = false;
        self.search(grid, from, to)
    }

    /// Like [`find`](Self::find), but a path with hundreds of turns ends on the way to `to`. Search
    /// again from there. In a maze, the first stretch takes far less work than the whole.
    pub fn find_start(&mut self, grid: &Grid, from: IVec2, to: IVec2) -> Option<&[IVec2]> {
        self.portals.may_stop_early = true;
        self.search(grid, from, to)
    }

    fn search(&mut self, grid: &Grid, from: IVec2, to: IVec2) -> Option<&[IVec2]> {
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
        let (ends, straight) = ([from, to], distance(from, to));
        let (is_short, mut cost) = (straight <= SHORT_TRIP, UNREACHABLE);
        if is_short {
            cost = self.corners.run(grid, ends, [straight + DETOUR, cost], rough, work);
        }
        if cost > straight + DETOUR {
            cost = self.portals.run(grid, ends, cost, rough, work);
            if is_short && cost <= 2 * SHORT_TRIP {
                cost = self.corners.run(grid, ends, [cost, cost], rough, work);
            }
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
