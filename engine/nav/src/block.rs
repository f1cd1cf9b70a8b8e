//! A square of 4 by 4 tiles: what is connected within it, and the ways across it.

use std::sync::{Arc, OnceLock};

use glam::IVec2;

use crate::cells::{Cells, TILE};
use crate::cost::STEP;
use crate::portal::Portal;
use crate::table::{Link, Table};
use crate::tile::{Tile, inner_cell};
use crate::union_find::UnionFind;

/// The side of a block, in tiles and in cells.
pub(crate) const ACROSS: i32 = 4;
pub(crate) const BLOCK: i32 = ACROSS * TILE;
pub(crate) const TILES: usize = (ACROSS * ACROSS) as usize;

/// All of it is counted from the block's origin, so blocks that are alike can share one.
pub(crate) struct Block {
    /// Row by row.
    pub(crate) tiles: [Arc<Tile>; TILES],
    /// The number of each tile's first part.
    firsts: [u16; TILES],
    /// The part of the block that each part of a tile is in.
    part_of: Vec<u32>,
    pub(crate) parts: usize,
    /// For each axis, the parts at the portals of its low side and of its high side, in order.
    pub(crate) exits: [[Vec<u16>; 2]; 2],
    graph: OnceLock<BlockGraph>,
}

pub(crate) struct BlockGraph {
    /// The portals on the block's edge, and then those within it.
    pub(crate) nodes: Box<[Portal]>,
    pub(crate) table: Table,
}

/// The index of the tile that holds a cell, of the grid or of the block.
#[inline]
pub(crate) fn tile_index(cell: IVec2) -> usize {
    let tile = cell >> TILE.ilog2() & (ACROSS - 1);
    (tile.y * ACROSS + tile.x) as usize
}

pub(crate) fn tile_origin(index: usize) -> IVec2 {
    IVec2::new(index as i32 % ACROSS, index as i32 / ACROSS) * TILE
}

fn is_on_edge(portal: Portal) -> bool {
    let [low, high] = portal.cells();
    low.min_element() < 0 || high.max_element() >= BLOCK
}

impl Block {
    pub(crate) fn new(tiles: [Arc<Tile>; TILES]) -> Self {
        let mut count = 0;
        let firsts = tiles.each_ref().map(|tile| {
            count += tile.parts.count;
            count - tile.parts.count
        });
        let number = |cell: IVec2| {
            usize::from(firsts[tile_index(cell)] + tiles[tile_index(cell)].parts.of(cell))
        };
        let (mut joined, mut exits) = (UnionFind::new(count.into()), <[[Vec<_>; 2]; 2]>::default());
        for (index, tile) in tiles.iter().enumerate() {
            for &own in &tile.portals {
                let (origin, portal) = (tile_origin(index), own.plus(tile_origin(index)));
                let [low, high] = portal.cells();
                if is_on_edge(portal) {
                    let side = &mut exits[(high - low).y as usize][1 - portal.side_within(BLOCK)];
                    side.push(number(origin + inner_cell(own)) as u16);
                } else {
                    joined.join(number(low), number(high));
                }
            }
        }
        let (part_of, parts) = joined.into_sets();
        let all_exits = exits.as_flattened_mut().iter_mut().flatten();
        all_exits.for_each(|part| *part = part_of[usize::from(*part)] as u16);
        Self { tiles, firsts, part_of, parts, exits, graph: OnceLock::new() }
    }

    /// The part of the block that holds a part of one of its tiles.
    #[inline]
    pub(crate) fn part(&self, tile: usize, part: u16) -> usize {
        self.part_of[usize::from(self.firsts[tile] + part)] as usize
    }

    #[inline]
    pub(crate) fn graph(&self, cells: &Cells, origin: IVec2, across: i32) -> &BlockGraph {
        self.graph.get_or_init(|| self.new_graph(cells, origin, across))
    }

    #[cold]
    fn new_graph(&self, cells: &Cells, origin: IVec2, across: i32) -> BlockGraph {
        let mut nodes = Vec::new();
        for (index, tile) in self.tiles.iter().enumerate() {
            nodes.extend(tile.portals.iter().map(|portal| portal.plus(tile_origin(index))));
        }
        nodes.sort_unstable();
        nodes.dedup();
        let (edge, inner): (Vec<_>, Vec<_>) = nodes.iter().partition(|&&it| is_on_edge(it));
        let number = |portal: Portal| match edge.binary_search(&portal) {
            Ok(index) => index,
            Err(_) => edge.len() + inner.partition_point(|&each| each < portal),
        };
        let mut links = Vec::new();
        for (index, tile) in self.tiles.iter().enumerate() {
            let table = &tile.graph(cells, origin + tile_origin(index), across).table;
            let numbers: Vec<_> =
                tile.portals.iter().map(|portal| number(portal.plus(tile_origin(index)))).collect();
            for (row, &a) in numbers.iter().enumerate() {
                for (&b, entry) in numbers[..row].iter().zip(table.row(row)) {
                    links.extend(entry.cost().map(|cost| Link { ends: [a, b], cost: cost + STEP }));
                }
            }
        }
        let nodes = [&*edge, &*inner].concat().into_boxed_slice();
        BlockGraph { table: Table::new(edge.into(), nodes.len(), &links, across), nodes }
    }

    /// Without its tiles.
    pub(crate) fn memory(&self) -> usize {
        let graph = self.graph.get().map_or(0, |it| size_of_val(&*it.nodes) + it.table.memory());
        let exits: usize = self.exits.as_flattened().iter().map(|it| size_of_val(&**it)).sum();
        size_of::<Self>() + size_of_val(&*self.part_of) + exits + graph
    }
}

impl Block {
    pub(crate) fn bytes(&self) -> usize {
        let graph =
            self.graph.get().map_or(0, |it| size_of_val(&*it.nodes) + it.table.heap_bytes());
        size_of::<Self>()
            + size_of_val(&*self.part_of)
            + graph
            + self.tiles.iter().map(|it| it.bytes() / Arc::strong_count(it)).sum::<usize>()
    }
}
