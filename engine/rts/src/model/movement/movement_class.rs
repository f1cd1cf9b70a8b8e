//! What decides the cells that a unit can use.

use phalanx_core::prelude::*;
use phalanx_core::{Geometry, Ground, Solid};

use crate::model::keywords::{Surface, surface};

/// Anything wider takes the same ways as this many cells do.
const WIDEST: u8 = 6;

/// The ground that a unit crosses and the room that it needs. Units of one movement class share
/// their paths.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[state(name = "Gait")]
pub(crate) struct MovementClass {
    /// A bit for each [`Ground`].
    grounds: u8,
    width: u8,
}

impl MovementClass {
    pub(crate) const COUNT: usize = 16 * WIDEST as usize;

    pub(crate) fn new(surfaces: &Flags<Surface>, geometry: &Geometry, cell: f32) -> Self {
        let all = [Ground::Clear, Ground::Cliff, Ground::Water, Ground::Rubble];
        let crossed = all.into_iter().filter(|&ground| surfaces.has(surface_of(ground)));
        let grounds = crossed.map(|ground| 1 << ground as u8).sum::<u8>().max(1);
        Self { grounds, width: ((2.0 * half_width(geometry) / cell + 0.49) as u8).clamp(1, WIDEST) }
    }

    #[inline]
    pub(crate) fn crosses(self, ground: Ground) -> bool {
        self.grounds >> ground as u8 & 1 == 1
    }

    /// In cells.
    #[inline]
    pub(crate) fn width(self) -> i32 {
        self.width.clamp(1, WIDEST).into()
    }

    /// The narrower of two, on the ground that both cross if there is any.
    pub(crate) fn shared_with(self, other: Self) -> Self {
        let both = Some(self.grounds & other.grounds).filter(|&both| both != 0);
        Self { grounds: both.unwrap_or(self.grounds), width: self.width.min(other.width) }
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        16 * (self.width() as usize - 1) + usize::from(self.grounds % 16)
    }
}

/// What a locomotor needs to cross some ground.
pub(crate) fn surface_of(ground: Ground) -> Id<Surface> {
    match ground {
        Ground::Clear => surface::GROUND,
        Ground::Cliff => surface::CLIFF,
        Ground::Water => surface::WATER,
        Ground::Rubble => surface::RUBBLE,
    }
}

/// A box goes through a gap lengthwise.
pub(crate) fn half_width(geometry: &Geometry) -> f32 {
    if geometry.solid == Solid::Box { geometry.minor_radius } else { geometry.major_radius }
}
