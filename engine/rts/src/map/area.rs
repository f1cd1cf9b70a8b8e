//! Rectangles of cells.

use phalanx_core::prelude::*;

/// The cells from `min` up to but not including `max`. Its corners are points of the lattice.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) min: IVec2,
    pub(crate) max: IVec2,
}

impl Area {
    pub(crate) const fn new(min: IVec2, max: IVec2) -> Self {
        Self { min, max }
    }

    /// The cells that the rectangle between two points overlaps. Both are measured in cells.
    pub(crate) fn between(a: Vec2, b: Vec2) -> Self {
        /// Keeps a rounding error from adding a line of cells.
        const SLACK: f32 = 1e-3;
        let bounded = |point: Vec2| point.clamp(Vec2::splat(-1e6), Vec2::splat(1e6)).as_ivec2();
        Self::new(bounded((a.min(b) + SLACK).floor()), bounded((a.max(b) - SLACK).ceil()))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.max.cmple(self.min).any()
    }

    pub(crate) fn grown(self, by: i32) -> Self {
        Self::new(self.min - by, self.max + by)
    }

    pub(crate) fn within(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    pub(crate) fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmplt(self.max).all()
    }

    /// Its cells on the edge of the square that reaches `radius` cells from a centre.
    pub(crate) fn ring(self, center: IVec2, radius: i32) -> impl Iterator<Item = IVec2> {
        let (low, high) = (center - radius, center + radius);
        let rows = low.y.max(self.min.y)..(high.y + 1).min(self.max.y);
        let row = move |y| {
            let stride = if y == low.y || y == high.y { 1 } else { 2 * radius as usize };
            (low.x..=high.x).step_by(stride).map(move |x| IVec2::new(x, y))
        };
        rows.flat_map(row).filter(move |&cell| self.contains(cell))
    }

    /// The squares of a coarser grid that it overlaps, if it is not empty.
    pub(crate) fn coarse(self, side: i32) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let side = IVec2::splat(side);
        Self::new(self.min.div_euclid(side), (self.max - 1).div_euclid(side) + 1)
    }

    /// Row by row.
    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = IVec2> {
        let Self { min, max } = self;
        (min.y..max.y).flat_map(move |y| (min.x..max.x).map(move |x| IVec2::new(x, y)))
    }
}
