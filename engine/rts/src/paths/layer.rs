//! The map as one movement class finds it. It is a cache of the cells, and is mended tile by tile.

use std::sync::{Arc, OnceLock};

use phalanx_core::prelude::*;

use super::patch::{Patch, Window, runs};
use super::regions::{Region, Regions};
use crate::map::{Area, Cells, Follower, Map, TILE, bit};
use crate::model::{MovementClass, Spot};

/// The layers of a map, each made when it is first needed.
struct Layers(Box<[OnceLock<Arc<Layer>>; MovementClass::COUNT]>);

impl Default for Layers {
    fn default() -> Self {
        Self(Box::new([const { OnceLock::new() }; _]))
    }
}

impl Map {
    /// Where a movement class can go. There is none until the map has been measured.
    #[inline]
    pub(crate) fn layer(&self, movement_class: MovementClass) -> Option<&Arc<Layer>> {
        let (cells, Layers(layers)) = self.follower()?;
        Some(
            layers[movement_class.index()]
                .get_or_init(|| Arc::new(Layer::new(cells, movement_class))),
        )
    }
}

impl Follower for Layers {
    fn follow(&mut self, cells: &Cells, area: Area) {
        let layers = self.0.iter_mut().filter_map(OnceLock::get_mut);
        layers.for_each(|layer| Arc::make_mut(layer).mend(cells, area));
    }
}

/// Where the centre of a unit can be. Its cells are those of the map, moved by half of the unit's
/// extra width, so a unit is a point here.
#[derive(Clone)]
pub(crate) struct Layer {
    movement_class: MovementClass,
    width: i32,
    /// The side of a cell.
    pub(crate) side: f32,
    last: IVec2,
    tiling: IVec2,
    patches: Vec<Arc<Patch>>,
    /// What all tiles of open ground share.
    clear: Arc<Patch>,
    regions: OnceLock<Arc<Regions>>,
}

impl Layer {
    fn new(cells: &Cells, movement_class: MovementClass) -> Self {
        let width = movement_class.width().min(cells.size.min_element());
        let clear = Arc::new(Patch::new(&Window::CLEAR));
        let mut layer = Self {
            movement_class,
            width,
            side: cells.side,
            last: cells.size - width,
            tiling: cells.tiling(),
            patches: vec![Arc::clone(&clear); cells.tile_count()],
            clear,
            regions: OnceLock::new(),
        };
        layer.mend(cells, cells.all());
        layer
    }

    fn mend(&mut self, cells: &Cells, area: Area) {
        for tile in cells.tiles_of(area.grown(self.width)) {
            self.patches[cells.tile_index(tile)] =
                match Window::new(cells, self.movement_class, self.width, tile) {
                    Window::CLEAR => Arc::clone(&self.clear),
                    window => Arc::new(Patch::new(&window)),
                };
        }
        self.regions.take();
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
    pub(super) fn patch(&self, tile: IVec2) -> Option<&Patch> {
        let index = (tile.x < self.tiling.x).then_some(tile.y * self.tiling.x + tile.x)?;
        Some(self.patches.get(index as usize)?)
    }

    /// The patch of a cell, if that is open.
    #[inline]
    fn open_patch(&self, cell: IVec2) -> Option<&Patch> {
        let (row, mask) = bit(cell);
        self.patch(cell >> TILE.ilog2()).filter(|patch| patch.open[row] & mask != 0)
    }

    #[inline]
    pub(crate) fn is_open(&self, spot: Spot) -> bool {
        self.open_patch(spot.cell()).is_some()
    }

    /// Whether all that the line between two centres touches is open. It is the same both ways.
    #[inline]
    pub(crate) fn sees(&self, from: Spot, to: Spot) -> bool {
        let (start, offset) = (from.cell(), to.cell() - from.cell());
        let (step, span) = (offset.signum(), offset.abs());
        // The line leaves the cell `done` across x at the time (2 done.x + 1) span.y, and the same
        // for y. An end that is open is on the map, so none of this overflows.
        let mut done = IVec2::ZERO;
        let is_open = |done: IVec2| self.open_patch(start + done * step).is_some();
        if !is_open(span) {
            return false;
        }
        while done != span {
            let cell = start + done * step;
            let Some(patch) = self.open_patch(cell) else { return false };
            if patch.is_clear {
                let within = cell & (TILE - 1);
                let room = IVec2::select(step.cmpgt(IVec2::ZERO), TILE - 1 - within, within);
                done = last_within(done, (done + room).min(span), span);
                if done == span {
                    break;
                }
            }
            done += match ((2 * done.x + 1) * span.y - (2 * done.y + 1) * span.x).signum() {
                -1 => IVec2::X,
                1 => IVec2::Y,
                _ if is_open(done + IVec2::X) && is_open(done + IVec2::Y) => IVec2::ONE,
                _ => return false,
            };
        }
        true
    }

    /// What an open cell is connected to.
    #[inline]
    pub(crate) fn region(&self, spot: Spot) -> Option<Region> {
        let (cell, patch) = (spot.cell(), self.open_patch(spot.cell())?);
        Some(self.regions().of(cell >> TILE.ilog2(), patch.part(cell)))
    }

    fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| Arc::new(Regions::new(self.tiling, &self.patches)))
    }

    /// The cell of a region that is nearest to any cell.
    pub(crate) fn nearest_in(&self, region: Region, to: Spot) -> Option<Spot> {
        let regions = self.regions();
        let has_some =
            |tile, patch: &Patch| (0..patch.parts).any(|i| regions.of(tile, i.into()) == region);
        self.nearest(to, regions.tiles(region), has_some, |spot| self.region(spot) == Some(region))
    }

    /// The nearest open cell that is accepted, within about 64 cells.
    pub(crate) fn nearest_open(&self, to: Spot, accept: impl Fn(Spot) -> bool) -> Option<Spot> {
        let tile = to.cell() / TILE;
        let tiles = Area::new(tile - 2, tile + 3).within(Area::new(IVec2::ZERO, self.tiling));
        self.nearest(to, tiles, |_, _| true, accept)
    }

    /// Goes through tiles ring by ring. Of each run of open cells, it tries only the nearest.
    fn nearest(
        &self,
        to: Spot,
        tiles: Area,
        is_worthwhile: impl Fn(IVec2, &Patch) -> bool,
        accept: impl Fn(Spot) -> bool,
    ) -> Option<Spot> {
        let to = to.cell().min(self.last);
        let middle = (to / TILE).min(tiles.max - 1).max(tiles.min);
        let (mut least, mut nearest) = (i32::MAX, None);
        for ring in 0..=(tiles.max - tiles.min).max_element() {
            let mut is_hopeful = false;
            for tile in tiles.ring(middle, ring) {
                let origin = tile * TILE;
                if to.clamp(origin, origin + TILE - 1).distance_squared(to) >= least {
                    continue;
                }
                is_hopeful = true;
                let patch = self.patch(tile).filter(|patch| is_worthwhile(tile, patch));
                for (y, &row) in (0..).zip(patch.into_iter().flat_map(|patch| &patch.open)) {
                    for (first, last) in runs(row) {
                        let cell = origin + IVec2::new((to.x - origin.x).clamp(first, last), y);
                        if cell.distance_squared(to) < least && accept(Spot::new(cell)) {
                            (least, nearest) = (cell.distance_squared(to), Some(Spot::new(cell)));
                        }
                    }
                }
            }
            if !is_hopeful {
                break;
            }
        }
        nearest
    }
}

/// The last cell that a line reaches from `done` without passing `limit` on either axis.
#[inline]
fn last_within(done: IVec2, limit: IVec2, span: IVec2) -> IVec2 {
    if span.min_element() == 0 {
        return limit;
    }
    let time = ((2 * limit.x + 1) * span.y).min((2 * limit.y + 1) * span.x);
    let crossings = |other: i32| (time - 1 + other) / (2 * other);
    IVec2::new(crossings(span.y), crossings(span.x)).max(done)
}
