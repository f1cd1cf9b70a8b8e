//! The sectors that a search groups cells in.

use phalanx_core::prelude::*;

use crate::map::{Area, TILE};
use crate::model::Spot;

/// The side of a sector, in cells.
pub(super) const SECTOR: i32 = 8;
/// How many sectors a tile has along a side, and in all.
const ACROSS: i32 = TILE / SECTOR;
pub(super) const SECTORS: usize = (ACROSS * ACROSS) as usize;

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

impl Spot {
    #[inline]
    pub(super) fn sector(self) -> Sector {
        Sector(Self::new(self.cell() >> SECTOR.ilog2()))
    }
}
