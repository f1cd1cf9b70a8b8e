//! The cells that a trip goes by.

use phalanx_core::prelude::*;

/// A cell of a layer, in four bytes. They are ordered row by row.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub(crate) y: u16,
    pub(crate) x: u16,
}

impl Spot {
    /// Off every map, and so never open.
    pub(crate) const NOWHERE: Self = Self { y: u16::MAX, x: u16::MAX };

    /// A negative cell wraps round to one that is off every map.
    #[inline]
    pub(crate) fn new(cell: IVec2) -> Self {
        Self { y: cell.y as u16, x: cell.x as u16 }
    }

    #[inline]
    pub(crate) fn cell(self) -> IVec2 {
        IVec2::new(self.x.into(), self.y.into())
    }

    /// In cells.
    #[inline]
    pub(crate) fn distance(self, other: Self) -> f32 {
        (self.cell() - other.cell()).as_vec2().length()
    }
}
