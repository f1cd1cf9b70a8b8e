//! The grid of cells. Tiles that are level, clear and empty take no room.

use std::sync::Arc;

use phalanx_core::Ground;
use phalanx_core::prelude::*;

use super::area::Area;
use super::footprint::Footprint;
use super::occupant::{Occupant, Passage};
use super::tile::{Plane, TILE, Tile, bit};
use crate::model::MovementClass;

/// The most cells along a side. A larger map has larger cells.
const MOST_CELLS: f32 = 8192.0;

#[derive(State, Clone, Default)]
pub(crate) struct Cells {
    /// The side of a cell, which is 0 until the map has been measured.
    pub(crate) side: f32,
    pub(crate) size: IVec2,
    /// Copies share the tiles that neither has changed.
    tiles: Vec<Option<Arc<Tile>>>,
}

impl Cells {
    pub(super) fn new(extent: Vec2, cell: f32) -> Self {
        let side = cell.max(extent.max_element() / MOST_CELLS);
        let size = (extent / side).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_CELLS)).as_ivec2();
        let mut cells = Self { side, size, ..Self::default() };
        cells.tiles = vec![None; cells.tile_count()];
        cells
    }

    /// Whether it is as [`new`](Self::new) would make it. A save may hold anything.
    #[inline]
    pub(super) fn is_measured(&self) -> bool {
        let sides = 1..=MOST_CELLS as i32;
        self.side > 0.0 && sides.contains(&self.size.x) && sides.contains(&self.size.y)
    }

    /// Which of a tile's cells a movement class can pass. None off the map can be.
    pub(crate) fn passable(
        &self,
        movement_class: MovementClass,
        passage: Passage,
        place: IVec2,
    ) -> Plane {
        let (mut plane, Area { min, max }) = (Plane::default(), self.cells_of(place));
        if max.cmple(min).any() {
            return plane;
        }
        let on_map = u32::MAX >> (TILE - (max.x - min.x));
        let [clear, cliff, water, rubble] =
            [Ground::Clear, Ground::Cliff, Ground::Water, Ground::Rubble]
                .map(|ground| if movement_class.crosses(ground) { on_map } else { 0 });
        let rows = &mut plane[..(max.y - min.y) as usize];
        let Some(tile) = self.tile(place) else {
            rows.fill(clear);
            return plane;
        };
        let blocked = match tile.occupants.iter().any(|each| each.is_open_in(passage)) {
            true => self.blocked_by(&tile.occupants, passage, place),
            false => tile.blocked,
        };
        for (y, row) in rows.iter_mut().enumerate() {
            let rough = tile.cliff[y] & cliff | tile.water[y] & water | tile.rubble[y] & rubble;
            *row =
                (clear & !(tile.cliff[y] | tile.water[y] | tile.rubble[y]) | rough) & !blocked[y];
        }
        for (surface, own) in &tile.own {
            let open = if movement_class.crosses(Ground::Custom(*surface)) { on_map } else { 0 };
            for (y, row) in rows.iter_mut().enumerate() {
                *row = *row & !own[y] | own[y] & open & !blocked[y];
            }
        }
        plane
    }

    pub(crate) fn all(&self) -> Area {
        Area::new(IVec2::ZERO, self.size)
    }

    /// How many tiles there are along each side.
    #[inline]
    pub(crate) fn tiling(&self) -> IVec2 {
        (self.size + (TILE - 1)) >> TILE.ilog2()
    }

    pub(crate) fn tile_count(&self) -> usize {
        self.tiling().element_product() as usize
    }

    #[inline]
    pub(crate) fn tile_index(&self, tile: IVec2) -> usize {
        (tile.y * self.tiling().x + tile.x) as usize
    }

    /// The tiles that some cells are in.
    pub(crate) fn tiles_of(&self, area: Area) -> impl Iterator<Item = IVec2> + use<> {
        area.within(self.all()).coarse(TILE).cells()
    }

    pub(crate) fn cells_of(&self, tile: IVec2) -> Area {
        Area::new(tile * TILE, (tile + 1) * TILE).within(self.all())
    }

    /// The cell that holds a point measured in cells, or else the nearest one.
    #[inline]
    pub(crate) fn cell(&self, point: Vec2) -> IVec2 {
        point.as_ivec2().min(self.size - 1).max(IVec2::ZERO)
    }

    /// The cells that the rectangle between two places overlaps, on the map or not.
    pub(crate) fn area(&self, (from, to): (Vec2, Vec2)) -> Area {
        Area::between(from / self.side, to / self.side)
    }

    #[inline]
    pub(crate) fn tile(&self, tile: IVec2) -> Option<&Tile> {
        self.tiles.get(self.tile_index(tile))?.as_deref()
    }

    #[inline]
    pub(super) fn tile_at(&self, cell: IVec2) -> Option<&Tile> {
        self.tile(cell >> TILE.ilog2())
    }

    pub(super) fn tile_mut(&mut self, tile: IVec2) -> &mut Tile {
        let index = self.tile_index(tile);
        self.tiles.resize_with(self.tile_count(), || None);
        Arc::make_mut(self.tiles[index].get_or_insert_default())
    }

    /// The cells of an area that a footprint overlaps. However thin it is, they leave no gap.
    pub(super) fn under(
        &self,
        footprint: Footprint,
        area: Area,
    ) -> impl Iterator<Item = IVec2> + use<> {
        let side = self.side;
        let covered = move |cell: &IVec2| {
            footprint.overlaps_square((cell.as_vec2() + 0.5) * side, 0.5 * side)
        };
        self.reach(&footprint).within(area).cells().filter(covered)
    }

    /// The cells that a footprint may overlap, on the map or not.
    pub(super) fn reach(&self, footprint: &Footprint) -> Area {
        let Area { min, max } = self.area(footprint.bounds());
        Area::new(min, max.max(min + 1))
    }

    /// Changes who stands in some cells, and works out again which of them are blocked.
    pub(super) fn change_occupants(&mut self, area: Area, change: impl Fn(&mut Vec<Occupant>)) {
        for place in self.tiles_of(area) {
            let mut occupants = std::mem::take(&mut self.tile_mut(place).occupants);
            change(&mut occupants);
            let blocked = self.blocked_by(&occupants, Passage::Common, place);
            let tile = self.tile_mut(place);
            (tile.blocked, tile.occupants) = (blocked, occupants);
        }
    }

    /// The cells of a tile that its occupants close to a passage.
    fn blocked_by(&self, occupants: &[Occupant], passage: Passage, place: IVec2) -> Plane {
        let mut blocked = Plane::default();
        for occupant in occupants.iter().filter(|each| !each.is_open_in(passage)) {
            for (row, mask) in self.under(occupant.footprint, self.cells_of(place)).map(bit) {
                blocked[row] |= mask;
            }
        }
        blocked
    }
}
