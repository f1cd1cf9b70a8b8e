//! Cells, and the sectors that a search groups them in.

use phalanx_core::prelude::*;

use crate::map::{Area, TILE};

/// The side of a sector, in cells.
pub(super) const SECTOR: i32 = 8;
/// How many sectors a tile has along a side, and in all.
const ACROSS: i32 = TILE / SECTOR;
pub(super) const SECTORS: usize = (ACROSS * ACROSS) as usize;

/// A cell of a layer, in four bytes. They are ordered row by row.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    y: u16,
    x: u16,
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

    #[inline]
    pub(super) fn sector(self) -> Sector {
        Sector(Self::new(self.cell() >> SECTOR.ilog2()))
    }
}

/// A square of [`SECTOR`] by [`SECTOR`] cells.
#[derive(State, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sector(Spot);

impl Sector {
    /// It and its neighbours. A node is linked to those that it sees in these.
    #[inline]
    pub(super) fn around(self) -> impl Iterator<Item = Self> {
        let own = self.0.cell();
        Area::new((own - 1).max(IVec2::ZERO), own + 2).cells().map(|each| Self(Spot::new(each)))
    }

    #[inline]
    pub(super) fn tile(self) -> Spot {
        Spot::new(self.0.cell() >> ACROSS.ilog2())
    }

    /// Its number within its tile, row by row.
    #[inline]
    pub(super) fn index(self) -> usize {
        let within = self.0.cell() & (ACROSS - 1);
        (within.y * ACROSS + within.x) as usize
    }
}
