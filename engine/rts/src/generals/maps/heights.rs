//! The chunks `HeightMapData` and `BlendTileData`: the heights, and the cells that are impassable.

use phalanx_core::prelude::*;

use super::chunks::{Chunk, Read};
use crate::map::{Area, faceted_height};

/// The side of a cell.
pub(super) const CELL: f32 = 10.0;
/// The height of one step.
pub(super) const STEP: f32 = 0.625;
/// The most corners along a side.
const LONGEST_SIDE: i32 = 2049;
/// In an old map, a cell whose corners differ by this many steps is cliff.
const CLIFF_STEPS: u8 = 16;

/// The whole grid of a map, with its border. Corners and cells are counted from the world's origin,
/// so those of the border may be negative.
#[derive(Clone, Debug)]
pub(super) struct Heights {
    pub(super) corners: IVec2,
    pub(super) border: i32,
    /// The far corners of the areas that play may be confined to.
    boundaries: Vec<IVec2>,
    pub(super) steps: Vec<u8>,
    /// For the cell above and to the right of each corner.
    pub(super) impassable: Vec<bool>,
}

impl Heights {
    /// Reads `HeightMapData`, and takes steep cells as impassable.
    pub(super) fn read(mut chunk: Chunk<'_>) -> Read<Self> {
        let version = chunk.version;
        if !(2..=4).contains(&version) {
            let whose = if version > 4 { "a later game's, with 16-bit heights" } else { "too old" };
            return Err(format!("its HeightMapData has version {version}, which is {whose}"));
        }
        let corners @ IVec2 { x, y } = IVec2::new(chunk.i32()?, chunk.i32()?);
        let border = if version >= 3 { chunk.i32()? } else { 0 };
        let mut boundaries = Vec::new();
        for _ in 0..if version >= 4 { chunk.count(8)? } else { 0 } {
            boundaries.push(IVec2::new(chunk.i32()?, chunk.i32()?));
        }
        let count = chunk.count(1)?;
        if corners.min_element() < 2 || i64::from(x) * i64::from(y) != count as i64 {
            return chunk.damaged(format!("there are {count} heights for {x} by {y} corners"));
        } else if corners.max_element() > LONGEST_SIDE {
            return Err(format!(
                "it has {x} by {y} corners, and the limit is {LONGEST_SIDE} a side"
            ));
        } else if !(0..corners.min_element()).contains(&border) {
            return chunk.damaged(format!("a border of {border} does not fit {x} by {y} corners"));
        }
        let steps = chunk.take(count)?.to_vec();
        let mut heights = Self { corners, border, boundaries, steps, impassable: Vec::new() };
        let is_steep = |cell| {
            let steps = heights.around(cell);
            let (low, high) = (steps.into_iter().min(), steps.into_iter().max());
            high.zip(low).is_some_and(|(high, low)| high - low >= CLIFF_STEPS)
        };
        heights.impassable = heights.all().cells().map(is_steep).collect();
        Ok(heights)
    }

    /// Reads `BlendTileData`, which from version 7 says itself what is impassable.
    pub(super) fn read_impassable(&mut self, mut chunk: Chunk<'_>) -> Read<()> {
        let (count, expected) = (chunk.count(2)?, self.steps.len());
        if count != expected {
            return chunk.damaged(format!("there are {count} tiles for {expected} corners"));
        } else if chunk.version < 7 {
            return Ok(());
        }
        chunk.take(4 * 2 * count)?;
        let width = self.corners.x as usize;
        // Version 7 rounds down, and so loses the last columns.
        let stride = if chunk.version == 7 { (width + 1) / 8 } else { width.div_ceil(8) };
        for row in self.impassable.chunks_mut(width) {
            let bits = chunk.take(stride)?;
            for (x, cell) in row.iter_mut().enumerate() {
                *cell = bits.get(x / 8).is_some_and(|byte| byte >> (x % 8) & 1 == 1);
            }
        }
        Ok(())
    }

    /// How many cells are played on: those within the first boundary. Scripts may choose another,
    /// so if that is empty or leaves one of the `starts` out, the largest counts.
    pub(super) fn playable(&self, starts: &[Vec2]) -> IVec2 {
        let fit = |size: &IVec2| size.min(self.all().max).max(IVec2::ZERO);
        let holds_starts = |size: &IVec2| {
            size.min_element() > 0 && starts.iter().all(|at| at.cmple(size.as_vec2() * CELL).all())
        };
        let first = self.boundaries.first().map(fit).filter(holds_starts);
        let largest = self.boundaries.iter().map(fit).max_by_key(|size| size.element_product());
        let chosen = first.or(largest).filter(|size| size.min_element() > 0);
        chosen.unwrap_or((self.corners - 2 * self.border).max(IVec2::ONE))
    }

    /// The height at a corner, or at the nearest that there is.
    pub(super) fn at_corner(&self, corner: IVec2) -> f32 {
        f32::from(self.steps[self.index(corner)]) * STEP
    }

    /// The height at any place.
    pub(super) fn at(&self, at: Vec2) -> f32 {
        let Area { min, max } = self.all();
        let point = (at / CELL).max(min.as_vec2()).min(max.as_vec2());
        let corners = self.around(point.floor().as_ivec2()).map(|steps| f32::from(steps) * STEP);
        faceted_height(corners, point - point.floor())
    }

    pub(super) fn is_impassable(&self, cell: IVec2) -> bool {
        self.impassable[self.index(cell)]
    }

    fn all(&self) -> Area {
        Area::new(IVec2::splat(-self.border), self.corners - self.border)
    }

    fn around(&self, cell: IVec2) -> [u8; 4] {
        [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|to| self.steps[self.index(cell + to)])
    }

    fn index(&self, corner: IVec2) -> usize {
        let IVec2 { x, y } = (corner + self.border).clamp(IVec2::ZERO, self.corners - 1);
        (y * self.corners.x + x) as usize
    }
}
