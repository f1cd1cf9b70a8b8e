//! The cells, with their tiles and blocks.

use std::sync::{Arc, OnceLock};

use glam::IVec2;

use crate::block::{ACROSS, BLOCK, Block, BlockGraph, TILES, tile_index, tile_origin};
use crate::cells::{Cells, Plane, TILE, rectangle};
use crate::regions::{Region, Regions};
use crate::tile::{Tile, TileGraph};

/// Open and closed cells, and the tables that make paths across them quick to find.
///
/// A path may go from the centre of a cell to that of any other which it [sees](Self::sees). All
/// cells off the grid are closed. A copy shares the tables, which is far cheaper than making them.
#[derive(Clone)]
pub struct Grid {
    pub(crate) cells: Cells,
    size: IVec2,
    /// How many blocks there are along each side.
    pub(crate) extent: IVec2,
    /// Row by row.
    blocks: Vec<Arc<Block>>,
    /// What all tiles and all blocks of open ground share, once there is one.
    clear_tile: Option<Arc<Tile>>,
    clear_block: Option<Arc<Block>>,
    regions: OnceLock<Arc<Regions>>,
}

impl Grid {
    /// The most cells along a side. A larger size is cut down to it.
    pub const MOST_CELLS: i32 = 8192;

    /// A grid whose cells are all closed.
    pub fn new(size: IVec2) -> Self {
        let size = size.clamp(IVec2::ONE, IVec2::splat(Self::MOST_CELLS));
        let extent = (size + BLOCK - 1) / BLOCK;
        let cells = Cells::new(extent * ACROSS);
        let tile = Arc::new(Tile::new(&cells, IVec2::ZERO));
        let block = Arc::new(Block::new(std::array::from_fn(|_| Arc::clone(&tile))));
        let blocks = vec![block; extent.element_product() as usize];
        let regions = OnceLock::new();
        Self { cells, size, extent, blocks, clear_tile: None, clear_block: None, regions }
    }

    /// A grid whose cells are open where a function says so.
    pub fn from_cells(size: IVec2, is_open: impl Fn(IVec2) -> bool) -> Self {
        let mut grid = Self::new(size);
        let size = grid.size;
        let bit = |cell: IVec2| u32::from(cell.cmplt(size).all() && is_open(cell));
        let row = |first: IVec2| (0..TILE).map(|x| bit(first + IVec2::X * x) << x).sum();
        let plane = |tile: IVec2| std::array::from_fn(|y| row(tile * TILE + IVec2::Y * y as i32));
        grid.update(&mut rectangle(IVec2::ZERO, (size - 1) / TILE).map(|it| (it, plane(it))));
        grid
    }

    /// How many cells it has along each side.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Says which cells of some tiles are open. Tiles are counted in tiles, and what is off the
    /// grid is left out. Only the tables that a changed cell bears on are discarded.
    pub fn update(&mut self, tiles: &mut dyn Iterator<Item = (IVec2, Plane)>) {
        // Each is the index of a block times `TILES`, plus that of a tile within it.
        let mut outdated = Vec::new();
        for (tile, plane) in tiles {
            let Some([low, high]) = self.write(tile, plane) else { continue };
            let [low, high] = [(low - 1).max(IVec2::ZERO), (high + 1).min(self.size - 1)];
            let cells = rectangle(low / TILE, high / TILE).map(|tile| tile * TILE);
            outdated.extend(cells.map(|it| (self.block_index(it) * TILES + tile_index(it)) as u32));
        }
        outdated.sort_unstable();
        outdated.dedup();
        for group in outdated.chunk_by(|&a, &b| a as usize / TILES == b as usize / TILES) {
            let index = group[0] as usize / TILES;
            let mut tiles = self.blocks[index].tiles.clone();
            for within in group.iter().map(|&each| each as usize % TILES) {
                tiles[within] = self.new_tile(self.block_origin(index) + tile_origin(within));
            }
            self.blocks[index] = self.new_block(tiles);
            self.regions.take();
        }
    }

    /// Gives the lowest and the highest cell of a rectangle that holds what has changed.
    fn write(&mut self, tile: IVec2, mut plane: Plane) -> Option<[IVec2; 2]> {
        if tile.min_element() < 0 || tile.cmpgt((self.size - 1) / TILE).any() {
            return None;
        }
        let (origin, room) = (tile * TILE, (self.size - tile * TILE).min(IVec2::splat(TILE)));
        plane.iter_mut().for_each(|row| *row &= u32::MAX >> (TILE - room.x));
        plane[room.y as usize..].fill(0);
        let mut changed = self.cells.plane(origin);
        changed.iter_mut().zip(plane).for_each(|(old, new)| *old ^= new);
        let first = changed.iter().position(|&row| row != 0)? as i32;
        let last = changed.iter().rposition(|&row| row != 0)? as i32;
        let columns = changed.iter().fold(0, |all, row| all | row);
        self.cells.set_plane(origin, &plane);
        let [west, east] = [columns.trailing_zeros(), columns.ilog2()].map(u32::cast_signed);
        Some([origin + IVec2::new(west, first), origin + IVec2::new(east, last)])
    }

    fn new_tile(&mut self, origin: IVec2) -> Arc<Tile> {
        let new = || Arc::new(Tile::new(&self.cells, origin));
        match Tile::is_clear(&self.cells, origin) {
            true => Arc::clone(self.clear_tile.get_or_insert_with(new)),
            false => new(),
        }
    }

    fn new_block(&mut self, tiles: [Arc<Tile>; TILES]) -> Arc<Block> {
        let is_all = |clear| tiles.iter().all(|tile| Arc::ptr_eq(tile, clear));
        match self.clear_tile.as_ref().is_some_and(is_all) {
            true => Arc::clone(self.clear_block.get_or_insert_with(|| Block::new(tiles).into())),
            false => Block::new(tiles).into(),
        }
    }

    /// Whether a cell is open.
    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.cells.is_open(cell)
    }

    /// Whether every cell that the line between two centres touches is open, even at a corner. It
    /// is the same both ways.
    pub fn sees(&self, from: IVec2, to: IVec2) -> bool {
        self.cells.sees(from, to)
    }

    /// What a cell is connected to, if it is open.
    #[inline]
    pub fn region(&self, cell: IVec2) -> Option<Region> {
        self.is_open(cell).then(|| self.region_of_part(cell, self.tile(cell).parts.of(cell)))
    }

    /// How many pieces [`prepare`](Self::prepare) has.
    pub fn pieces(&self) -> usize {
        self.blocks.len()
    }

    /// Makes one piece of the tables now, so that no search has to. Threads can share the pieces.
    pub fn prepare(&self, piece: usize) {
        if piece < self.pieces() {
            self.regions();
            self.block_graph(self.block_origin(piece));
        }
    }

    /// About how many bytes it takes, with the tables that have been made.
    pub fn memory(&self) -> usize {
        let share = |bytes: usize, owners: usize| bytes as f64 / owners as f64;
        let of_block = |block: &Arc<Block>| {
            let tiles = block.tiles.iter().map(|it| share(it.memory(), Arc::strong_count(it)));
            (block.memory() as f64 + tiles.sum::<f64>()) / Arc::strong_count(block) as f64
        };
        let blocks = self.blocks.iter().map(of_block).sum::<f64>() as usize;
        self.cells.memory() + blocks + self.regions.get().map_or(0, |regions| regions.memory())
    }

    #[inline]
    pub(crate) fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Arc::new(Regions::new(self.extent, &self.blocks)))
    }

    /// The region of one part of the tile that holds a cell.
    #[inline]
    pub(crate) fn region_of_part(&self, cell: IVec2, part: u16) -> Region {
        let index = self.block_index(cell);
        self.regions().of(index, self.blocks[index].part(tile_index(cell), part))
    }

    /// How many tiles there are in a row.
    #[inline]
    pub(crate) fn across(&self) -> i32 {
        self.extent.x * ACROSS
    }

    /// The tile that holds a cell of the grid.
    #[inline]
    pub(crate) fn tile(&self, cell: IVec2) -> &Tile {
        &self.blocks[self.block_index(cell)].tiles[tile_index(cell)]
    }

    #[inline]
    pub(crate) fn tile_graph(&self, origin: IVec2) -> &TileGraph {
        self.tile(origin).graph(&self.cells, origin, self.across())
    }

    #[inline]
    pub(crate) fn block_graph(&self, origin: IVec2) -> &BlockGraph {
        self.blocks[self.block_index(origin)].graph(&self.cells, origin, self.across())
    }

    #[inline]
    fn block_index(&self, cell: IVec2) -> usize {
        let block = cell >> BLOCK.ilog2();
        (block.y * self.extent.x + block.x) as usize
    }

    fn block_origin(&self, index: usize) -> IVec2 {
        IVec2::new(index as i32 % self.extent.x, index as i32 / self.extent.x) * BLOCK
    }
}

impl Grid {
    /// About how many bytes it holds. What several grids share is divided among them.
    pub fn heap_bytes(&self) -> usize {
        self.cells.heap_bytes()
            + self.blocks.iter().map(|it| it.bytes() / Arc::strong_count(it)).sum::<usize>()
    }
}
