//! Decides what each cell of a map is.

use phalanx_core::Ground;
use phalanx_core::prelude::*;

use super::heights::{CELL, Heights};
use super::water::WaterArea;
use crate::map::{Area, MapLayout};

/// The playable `cells` of a map, with nothing on them.
///
/// Water goes over cliffs, and then each cliff that is left grows by a cell.
pub(super) fn lay(heights: &Heights, water: &[WaterArea], cells: IVec2) -> MapLayout {
    let (all, corners) = (Area::new(IVec2::ZERO, cells), cells + 1);
    let mut levels = vec![None; corners.element_product() as usize];
    water.iter().for_each(|area| area.flood(corners, &mut levels));
    let level = |corner: IVec2| levels[(corner.y * corners.x + corner.x) as usize];

    let is_wet = |corner| level(corner).is_some_and(|level| heights.at_corner(corner) < level);
    let is_water = |cell| Area::new(cell, cell + 2).cells().any(is_wet);
    let is_cliff = |cell| heights.is_impassable(cell) && !is_water(cell);
    let ground = |cell| match () {
        () if is_water(cell) => Ground::Water,
        () if Area::new(cell - 1, cell + 2).within(all).cells().any(is_cliff) => Ground::Cliff,
        () => Ground::Clear,
    };
    MapLayout::new(cells, CELL, |corner| (heights.at_corner(corner), level(corner)), ground)
}
