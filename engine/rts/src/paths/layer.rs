//! The map as one movement class finds it.

use phalanx_core::prelude::*;
use phalanx_nav::{Grid, Region, Searcher};

use crate::map::{Cells, Passage, Plane, TILE};
use crate::model::{MovementClass, Spot};

/// Where the centre of a unit can be. Its cells are those of the map, moved by half of the unit's
/// extra width, so a unit is a point here.
#[derive(Clone)]
pub(crate) struct Layer {
    movement_class: MovementClass,
    /// A cell is open if the square of so many cells that has it as its lowest is passable.
    pub(super) width: i32,
    /// The side of a cell.
    pub(crate) side: f32,
    last: IVec2,
    pub(super) grid: Grid,
}

impl Layer {
    pub(super) fn new(cells: &Cells, movement_class: MovementClass) -> Self {
        let width = movement_class.width().min(cells.size.min_element());
        let (last, grid) = (cells.size - width, Grid::new(cells.size));
        let mut layer = Self { movement_class, width, side: cells.side, last, grid };
        layer.read(cells, Passage::Common, &mut cells.tiles_of(cells.all()));
        layer
    }

    /// Brings some tiles up to date.
    pub(super) fn read(
        &mut self,
        cells: &Cells,
        passage: Passage,
        tiles: &mut dyn Iterator<Item = IVec2>,
    ) {
        let (movement_class, width) = (self.movement_class, self.width as usize);
        let passable = |tile| cells.passable(movement_class, passage, tile);
        let open = |tile: IVec2| match width {
            1 => passable(tile),
            _ => eroded(
                [[0, 0], [1, 0], [0, 1], [1, 1]].map(|it| passable(tile + IVec2::from(it))),
                width,
            ),
        };
        self.grid.update(&mut tiles.map(|tile| (tile, open(tile))));
    }

    /// The cell that holds a place, or else the nearest one.
    #[inline]
    pub(crate) fn spot(&self, at: Vec2) -> Spot {
        let cell = (at / self.side - 0.5 * (self.width - 1) as f32).as_ivec2();
        Spot::new(cell.min(self.last).max(IVec2::ZERO))
    }

    #[inline]
    pub(crate) fn center(&self, spot: Spot) -> Vec2 {
        (spot.cell().as_vec2() + 0.5 * self.width as f32) * self.side
    }

    #[inline]
    pub(crate) fn is_open(&self, spot: Spot) -> bool {
        self.grid.is_open(spot.cell())
    }

    /// Whether all that the line between two centres touches is open. It is the same both ways.
    #[inline]
    pub(crate) fn sees(&self, from: Spot, to: Spot) -> bool {
        self.grid.sees(from.cell(), to.cell())
    }

    /// What an open cell is connected to.
    #[inline]
    pub(crate) fn region(&self, spot: Spot) -> Option<Region> {
        self.grid.region(spot.cell())
    }

    /// The cell of a region that is nearest to any cell.
    pub(crate) fn nearest_in(&self, region: Region, to: Spot) -> Option<Spot> {
        self.grid.nearest_in(region, to.cell()).map(Spot::new)
    }

    /// The nearest open cell that is accepted, within about 64 cells.
    pub(crate) fn nearest_open(&self, to: Spot, accept: impl Fn(Spot) -> bool) -> Option<Spot> {
        self.grid.nearest_open(to.cell(), &|cell| accept(Spot::new(cell))).map(Spot::new)
    }

    /// The cells of a way, with both ends. There are none if there is no way. A way with very many
    /// turns has only its first stretch before its end, and then those two do not see each other.
    pub(super) fn way(
        &self,
        [from, to]: [Spot; 2],
        searcher: &mut Searcher,
        work: &mut usize,
    ) -> Vec<Spot> {
        let cells = searcher.find_start(&self.grid, from.cell(), to.cell()).unwrap_or_default();
        let end = cells.last().filter(|&&last| last != to.cell()).map(|_| to);
        let way = cells.iter().map(|&cell| Spot::new(cell)).chain(end).collect();
        *work += searcher.work();
        way
    }
}

/// The cells of a tile at which a square fits. It is given that tile, the next in x, the next in
/// y, and the next in both.
fn eroded([own, east, north, beyond]: [Plane; 4], width: usize) -> Plane {
    let narrowed = |(&left, &right): (&u32, &u32)| {
        let row = u64::from(left) | u64::from(right) << TILE;
        (0..width).fold(u32::MAX, |open, shift| open & (row >> shift) as u32)
    };
    let mut rows = [0; 2 * TILE as usize];
    let pairs = own.iter().zip(&east).chain(north.iter().zip(&beyond).take(width));
    rows.iter_mut().zip(pairs).for_each(|(row, pair)| *row = narrowed(pair));
    std::array::from_fn(|y| rows[y..][..width].iter().fold(u32::MAX, |open, row| open & row))
}
