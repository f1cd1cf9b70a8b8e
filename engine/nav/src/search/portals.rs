//! The search from portal to portal. It is A*, across tiles in the two blocks that hold the ends of
//! the trip, and across whole blocks elsewhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;

use super::HEAP_WORK;
use super::access::Access;
use crate::block::{ACROSS, BLOCK};
use crate::cells::TILE;
use crate::cost::{Cost, STEP, UNREACHABLE, distance};
use crate::grid::Grid;
use crate::portal::{Portal, SLOTS_PER_TILE, first_slot};
use crate::table::Table;

/// The estimate is this many times the straight distance. Ways through portals are a little longer
/// than they will be once taut, and without this the search would try all that are nearly as good.
const GREED: f32 = 1.1;
/// A way that may stop early has at least this many cells before it is pulled taut.
const ENOUGH_CELLS: usize = 256;
/// The merit of a portal whose ways have been followed.
const FINISHED: i32 = i32::MAX;

#[derive(Default)]
pub(super) struct PortalSearch {
    /// For each slot, how much less than [`UNREACHABLE`] the best way there costs. Between searches
    /// all are 0, so the memory of those that no search has used is never touched.
    merits: Vec<i32>,
    /// For each slot, the portal before it times 2, plus its own side that the way comes in from.
    /// The first portal of a way is its own.
    arrivals: Vec<u32>,
    touched: Vec<u32>,
    /// The estimate of the whole cost, and a portal in the low half.
    frontier: BinaryHeap<Reverse<u64>>,
    start: Access,
    goal: Access,
    to: IVec2,
    /// The cost of the best whole way so far.
    best: Cost,
    /// Each square that the best way crosses, with its two portals, from the goal backwards.
    steps: Vec<(Square, [Portal; 2])>,
    /// Whether a way with very many turns may be cut short.
    pub(super) may_stop_early: bool,
}

/// A tile or a block, by its lowest cell and its side.
#[derive(Clone, Copy)]
struct Square {
    origin: IVec2,
    side: i32,
}

impl Square {
    #[inline]
    fn table(self, grid: &Grid) -> &Table {
        match self.side {
            TILE => &grid.tile_graph(self.origin).table,
            _ => &grid.block_graph(self.origin).table,
        }
    }
}

impl PortalSearch {
    /// Replaces `path` if it finds a way that costs less than `bound`, and gives the lesser cost.
    pub(super) fn run(
        &mut self,
        grid: &Grid,
        [from, to]: [IVec2; 2],
        bound: Cost,
        path: &mut Vec<IVec2>,
        work: &mut usize,
    ) -> Cost {
        self.reset(grid);
        (self.to, self.best) = (to, bound);
        self.start.connect(grid, from, work);
        self.goal.connect(grid, to, work);
        let (origin, across) = (self.start.origin, grid.across());
        for (index, &own) in grid.tile(origin).portals.iter().enumerate() {
            let (portal, cost) = (own.plus(origin), self.start.ways[index].0);
            if cost < UNREACHABLE {
                self.offer(portal, portal.slot(across), cost, portal, own.side_within(TILE));
            }
        }
        let mut last = None;
        while let Some(Reverse(key)) =
            self.frontier.pop().filter(|it| it.0 >> 32 < self.best as u64)
        {
            let (portal, slot) = (Portal(key as u32), Portal(key as u32).slot(across));
            let merit = std::mem::replace(&mut self.merits[slot], FINISHED);
            *work += HEAP_WORK;
            if merit == FINISHED {
                continue;
            }
            // Whatever the square that it was reached through offers, the portal before it has had.
            let cell = portal.cells()[1 - (self.arrivals[slot] & 1) as usize];
            let (square, cost) = (self.square(cell), UNREACHABLE - merit + STEP);
            let table = square.table(grid);
            let row = table.index_of(portal.minus(square.origin));
            if square.origin == self.goal.origin && cost + self.goal.ways[row].0 < self.best {
                (self.best, last) = (cost + self.goal.ways[row].0, Some((portal, row)));
            }
            self.cross(square, table, row, cost, across);
            *work += table.portals.len();
        }
        *work += self.touched.len() * HEAP_WORK;
        if let Some(last) = last {
            self.trace(grid, [from, to], last, path);
        }
        self.best
    }

    fn reset(&mut self, grid: &Grid) {
        self.touched.drain(..).for_each(|slot| self.merits[slot as usize] = 0);
        self.frontier.clear();
        let slots = (grid.across() * grid.extent.y * ACROSS) as usize * SLOTS_PER_TILE;
        if self.merits.len() < slots {
            (self.merits, self.arrivals) = (vec![0; slots], vec![0; slots]);
        }
    }

    /// What the search crosses in one step at a cell.
    #[inline]
    fn square(&self, cell: IVec2) -> Square {
        let block = cell & -BLOCK;
        let has_an_end = block == self.start.origin & -BLOCK || block == self.goal.origin & -BLOCK;
        let side = if has_an_end { TILE } else { BLOCK };
        Square { origin: cell & -side, side }
    }

    /// Offers the ways from one portal of a square to all the others.
    #[inline]
    fn cross(&mut self, square: Square, table: &Table, row: usize, cost: Cost, across: i32) {
        let (first, from) = (first_slot(square.origin, across), table.portals[row]);
        let others = table.row(row).iter().zip(&table.slots).zip(&table.portals);
        for ((entry, &slot), &own) in others {
            let (slot, cost) = (first + slot as usize, cost + entry.cost().unwrap_or(UNREACHABLE));
            if UNREACHABLE - cost > self.merits[slot] {
                let [portal, from] = [own, from].map(|each| each.plus(square.origin));
                self.offer(portal, slot, cost, from, own.side_within(square.side));
            }
        }
    }

    #[inline]
    fn offer(&mut self, portal: Portal, slot: usize, cost: Cost, from: Portal, side: usize) {
        let left = (portal.high_cell().distance_squared(self.to) as f32).sqrt();
        let estimate = cost + (left * (GREED * STEP as f32)) as Cost;
        (self.merits[slot], self.arrivals[slot]) = (UNREACHABLE - cost, from.0 << 1 | side as u32);
        self.touched.push(slot as u32);
        self.frontier.push(Reverse((estimate as u64) << 32 | u64::from(portal.0)));
    }

    /// Writes out the cells of the way that ends at a portal of the goal's tile.
    fn trace(
        &mut self,
        grid: &Grid,
        [from, to]: [IVec2; 2],
        (mut portal, row): (Portal, usize),
        path: &mut Vec<IVec2>,
    ) {
        self.steps.clear();
        loop {
            let arrival = self.arrivals[portal.slot(grid.across())];
            let (before, cell) = (Portal(arrival >> 1), portal.cells()[(arrival & 1) as usize]);
            if before == portal {
                break;
            }
            self.steps.push((self.square(cell), [before, portal]));
            portal = before;
        }
        let table = &grid.tile_graph(self.start.origin).table;
        path.clear();
        path.push(from);
        path.extend(self.start.cells(grid, table.index_of(portal.minus(self.start.origin))));
        for &(square, ends) in self.steps.iter().rev() {
            if self.may_stop_early && is_enough(grid, path) {
                return;
            }
            unpack(grid, square, ends, path);
        }
        let count = path.len();
        path.extend(self.goal.cells(grid, row));
        path[count..].reverse();
        path.push(to);
    }
}

/// Whether the start of a way is worth following before the rest is known.
///
/// Greed can add a tenth of the grid's diagonal to a way. A start that is longer than that leaves
/// less to go, whatever the next search finds, so nobody is led in a circle.
fn is_enough(grid: &Grid, path: &[IVec2]) -> bool {
    let length = || path.array_windows().map(|&[a, b]| distance(a, b)).sum::<Cost>();
    path.len() >= ENOUGH_CELLS && length() >= grid.size().max_element() * STEP / 4
}

/// Adds the cells of the way between two portals of a square, which are within that square.
fn unpack(grid: &Grid, square: Square, ends: [Portal; 2], path: &mut Vec<IVec2>) {
    let (origin, table) = (square.origin, square.table(grid));
    let [from, to] = ends.map(|end| table.index_of(end.minus(origin)));
    if square.side == TILE {
        let nodes = &grid.tile_graph(origin).nodes;
        return path.extend(table.way(from, to).map(|node| origin + nodes[node].cell()));
    }
    let (nodes, mut before) = (&grid.block_graph(origin).nodes, ends[0]);
    for portal in table.way(from, to).skip(1).map(|node| nodes[node].plus(origin)) {
        unpack(grid, shared_tile(grid, origin, [before, portal]), [before, portal], path);
        before = portal;
    }
}

/// The tile of a block that has the best way between two portals. Two on one side share two tiles.
fn shared_tile(grid: &Grid, block: IVec2, ends: [Portal; 2]) -> Square {
    let [first, second] = ends.map(|end| end.cells().map(|cell| cell & -TILE));
    let cost = |origin: IVec2| {
        let table = &grid.tile_graph(origin).table;
        let [from, to] = ends.map(|end| table.index_of(end.minus(origin)));
        table.row(from)[to].cost().unwrap_or(UNREACHABLE)
    };
    let [low, high] = first.map(|origin| second.contains(&origin) && origin & -BLOCK == block);
    let is_low = low && !(high && cost(first[1]) < cost(first[0]));
    Square { origin: first[usize::from(!is_low)], side: TILE }
}
