//! A square of 32 by 32 cells: its portals, its corners, and the ways between them.

mod corner;
mod parts;

use std::sync::OnceLock;

use glam::IVec2;

pub(crate) use self::corner::Corner;
pub(crate) use self::parts::Parts;
use crate::cells::{Cells, TILE};
use crate::cost::distance;
use crate::portal::Portal;
use crate::table::{Link, Table};

/// All of it is counted from the tile's origin, so tiles that are alike can share one.
pub(crate) struct Tile {
    pub(crate) parts: Parts,
    /// In order.
    pub(crate) portals: Box<[Portal]>,
    graph: OnceLock<TileGraph>,
}

pub(crate) struct TileGraph {
    /// The portals' cells within the tile, and then the corners.
    pub(crate) nodes: Box<[Corner]>,
    pub(crate) table: Table,
}

impl Tile {
    pub(crate) fn new(cells: &Cells, origin: IVec2) -> Self {
        let mut portals = Vec::new();
        for across in [IVec2::X, IVec2::Y] {
            portals.extend(Portal::along(cells, origin, IVec2::ZERO, across));
            portals.extend(Portal::along(cells, origin, across * TILE, across));
        }
        portals.sort_unstable();
        let parts = Parts::new(cells.plane(origin));
        Self { parts, portals: portals.into(), graph: OnceLock::new() }
    }

    /// Whether a tile and the cells around it are all open.
    pub(crate) fn is_clear(cells: &Cells, origin: IVec2) -> bool {
        let sides = [IVec2::NEG_X, IVec2::X * TILE].map(|side| origin + side);
        let ends = sides.map(|side| [side - IVec2::Y, side + IVec2::Y * TILE]);
        (-1..TILE + 1).all(|y| cells.row(origin + IVec2::Y * y) == u32::MAX)
            && sides.iter().all(|&side| cells.column(side) == u32::MAX)
            && ends.as_flattened().iter().all(|&cell| cells.is_open(cell))
    }

    #[inline]
    pub(crate) fn graph(&self, cells: &Cells, origin: IVec2, across: i32) -> &TileGraph {
        self.graph.get_or_init(|| TileGraph::new(&self.portals, cells, origin, across))
    }

    pub(crate) fn memory(&self) -> usize {
        let graph = self.graph.get().map_or(0, |it| size_of_val(&*it.nodes) + it.table.memory());
        size_of::<Self>() + self.parts.memory() + size_of_val(&*self.portals) + graph
    }
}

/// The cell of a portal that is within the tile that it is counted from.
#[inline]
pub(crate) fn inner_cell(portal: Portal) -> IVec2 {
    portal.high_cell().min(IVec2::splat(TILE - 1))
}

impl TileGraph {
    #[cold]
    fn new(portals: &[Portal], cells: &Cells, origin: IVec2, across: i32) -> Self {
        let mut nodes: Vec<_> =
            portals.iter().map(|&it| Corner::anywhere(inner_cell(it))).collect();
        Corner::find_all(cells, origin, &mut nodes);
        let mut links = Vec::new();
        // With no portal, the table is empty.
        for (a, first) in nodes.iter().enumerate().filter(|_| !portals.is_empty()) {
            for (b, second) in nodes[..a].iter().enumerate() {
                let (from, to) = (origin + first.cell(), origin + second.cell());
                let is_useful = first.turns_from(to - from) && second.turns_from(to - from);
                if is_useful && cells.closed_on_line(from, to).is_none() {
                    links.push(Link { ends: [a, b], cost: distance(from, to) });
                }
            }
        }
        Self { table: Table::new(portals.into(), nodes.len(), &links, across), nodes: nodes.into() }
    }

    #[inline]
    pub(crate) fn corners(&self) -> &[Corner] {
        &self.nodes[self.table.portals.len()..]
    }
}

impl Tile {
    pub(crate) fn bytes(&self) -> usize {
        let graph =
            self.graph.get().map_or(0, |it| size_of_val(&*it.nodes) + it.table.heap_bytes());
        size_of::<Self>() + self.parts.heap_bytes() + size_of_val(&*self.portals) + graph
    }
}
