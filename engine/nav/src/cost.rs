//! Lengths, as whole numbers, so that sums do not depend on their order.

use glam::IVec2;

/// A length in sixteenths of a cell.
pub(crate) type Cost = i32;

/// The side of a cell.
pub(crate) const STEP: Cost = 16;
/// More than any path is long. Adding a table's entry to it does not overflow.
pub(crate) const UNREACHABLE: Cost = 1 << 30;

#[inline]
pub(crate) fn distance(a: IVec2, b: IVec2) -> Cost {
    (((a - b).length_squared() as f32).sqrt() * STEP as f32 + 0.5) as Cost
}
