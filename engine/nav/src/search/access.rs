//! The ways between one end of a trip and the portals of its tile.

use glam::IVec2;

use super::LINE_WORK;
use crate::cells::TILE;
use crate::cost::{Cost, UNREACHABLE, distance};
use crate::grid::Grid;

#[derive(Default)]
pub(super) struct Access {
    /// That of the tile.
    pub(super) origin: IVec2,
    /// For each portal, the cost and the first node of the way there.
    pub(super) ways: Vec<(Cost, usize)>,
}

impl Access {
    pub(super) fn connect(&mut self, grid: &Grid, cell: IVec2, work: &mut usize) {
        self.origin = cell & -TILE;
        let graph = grid.tile_graph(self.origin);
        self.ways.clear();
        self.ways.resize(graph.table.portals.len(), (UNREACHABLE, 0));
        for (index, node) in graph.nodes.iter().enumerate() {
            let there = self.origin + node.cell();
            if node.turns_from(there - cell) && grid.cells.closed_on_line(cell, there).is_none() {
                let first = distance(cell, there);
                for (way, entry) in self.ways.iter_mut().zip(graph.table.row(index)) {
                    let cost = entry.cost().map_or(UNREACHABLE, |rest| first + rest);
                    *way = if cost < way.0 { (cost, index) } else { *way };
                }
            }
        }
        *work += graph.nodes.len() * LINE_WORK;
    }

    /// The cells on the way to a portal, without the end of the trip.
    pub(super) fn cells(&self, grid: &Grid, portal: usize) -> impl Iterator<Item = IVec2> {
        let graph = grid.tile_graph(self.origin);
        let nodes = graph.table.way(self.ways[portal].1, portal);
        nodes.map(|node| self.origin + graph.nodes[node].cell())
    }
}
