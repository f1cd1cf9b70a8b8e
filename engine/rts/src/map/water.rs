//! How high the water stands.

use phalanx_core::prelude::*;

/// The level of the water at each corner of a grid, if it is above the ground there.
#[derive(State, Clone, Debug, Default, PartialEq)]
pub(super) struct WaterLevels {
    corners: IVec2,
    side: f32,
    /// Each corner, counted row by row, whose level is not that of the one before.
    changes: Vec<(u32, Option<f32>)>,
}

impl WaterLevels {
    pub(super) fn new(
        corners: IVec2,
        side: f32,
        levels: impl Iterator<Item = Option<f32>>,
    ) -> Self {
        let mut last = None;
        let changes = (0..).zip(levels).filter(|&(_, it)| std::mem::replace(&mut last, it) != it);
        Self { corners, side, changes: changes.collect() }
    }

    /// The level at the corner that is nearest to a place.
    pub(super) fn at(&self, at: Vec2) -> Option<f32> {
        let corner = (at / self.side + 0.5).as_ivec2().min(self.corners.saturating_sub(IVec2::ONE));
        let IVec2 { x, y } = corner.max(IVec2::ZERO);
        let index = i64::from(y) * i64::from(self.corners.x) + i64::from(x);
        let after = self.changes.partition_point(|&(first, _)| i64::from(first) <= index);
        self.changes[after.checked_sub(1)?].1
    }
}
