//! The search for a short trip, from corner to corner and without regard to tiles.

use glam::IVec2;

use super::LINE_WORK;
use crate::cells::{TILE, rectangle};
use crate::cost::{Cost, STEP, UNREACHABLE, distance};
use crate::grid::Grid;
use crate::tile::Corner;

#[derive(Clone, Copy)]
struct Node {
    cell: IVec2,
    corner: Corner,
    /// That of the best way here so far, and the straight distance from here to the goal.
    cost: Cost,
    left: Cost,
    /// An index into the finished nodes.
    parent: usize,
}

#[derive(Default)]
pub(super) struct CornerSearch {
    open: Vec<Node>,
    /// The cell and the parent of each node that is finished.
    finished: Vec<(IVec2, usize)>,
}

impl CornerSearch {
    /// Looks for a way through the corners that one of cost `most` could pass, and through all of a
    /// tile that holds the whole trip. If that costs less than `bound` it replaces `path`. It gives
    /// the lesser cost.
    pub(super) fn run(
        &mut self,
        grid: &Grid,
        [from, to]: [IVec2; 2],
        [most, bound]: [Cost; 2],
        path: &mut Vec<IVec2>,
        work: &mut usize,
    ) -> Cost {
        self.gather(grid, [from, to], most, work);
        self.finished.clear();
        let corner = Corner::anywhere(IVec2::ZERO);
        let mut node = Node { cell: from, corner, cost: 0, left: 0, parent: 0 };
        loop {
            let own = self.finished.len();
            self.finished.push((node.cell, node.parent));
            if grid.cells.closed_on_line(node.cell, to).is_none() {
                let parent = |&index: &usize| (index > 0).then(|| self.finished[index].1);
                path.clear();
                path.push(to);
                path.extend(std::iter::successors(Some(own), parent).map(|it| self.finished[it].0));
                path.reverse();
                return node.cost + node.left;
            }
            let (mut least, mut best) = (bound, None);
            for (index, other) in self.open.iter_mut().enumerate() {
                let line = other.cell - node.cell;
                if node.corner.turns_from(line) && other.corner.turns_from(line) {
                    let cost = node.cost + distance(node.cell, other.cell);
                    if cost < other.cost && grid.cells.sees(node.cell, other.cell) {
                        (other.cost, other.parent) = (cost, own);
                    }
                }
                if other.cost + other.left < least {
                    (least, best) = (other.cost + other.left, Some(index));
                }
            }
            *work += (self.open.len() / 2 + 1) * LINE_WORK;
            let Some(best) = best else { return bound };
            node = self.open.swap_remove(best);
        }
    }

    fn gather(&mut self, grid: &Grid, [from, to]: [IVec2; 2], most: Cost, work: &mut usize) {
        self.open.clear();
        let (middle, reach) = ((from + to) / 2, most / (2 * STEP) + 1);
        let (low, high) =
            ((middle - reach).max(IVec2::ZERO), (middle + reach).min(grid.size() - 1));
        for origin in rectangle(low / TILE, high / TILE).map(|tile| tile * TILE) {
            let holds_trip = from & -TILE == origin && to & -TILE == origin;
            let corners = grid.tile_graph(origin).corners();
            for &corner in corners {
                let cell = origin + corner.cell();
                let left = distance(cell, to);
                if holds_trip || distance(from, cell) + left <= most {
                    self.open.push(Node { cell, corner, cost: UNREACHABLE, left, parent: 0 });
                }
            }
            *work += 2 * corners.len();
        }
    }
}
