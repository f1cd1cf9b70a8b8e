//! What decides the cells that a unit can use.

use phalanx_core::prelude::*;
use phalanx_core::{Geometry, Ground, Solid, Surface};

use crate::model::keywords::surface;

/// Anything wider takes the same ways as this many cells do.
const WIDEST: u8 = 6;

/// How many kinds of ground a game can add.
pub(crate) const MOST_OWN_GROUNDS: usize = 8;

/// The ground that a unit crosses and the room that it needs. Units of one movement class share
/// their paths.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[state(name = "Gait")]
pub(crate) struct MovementClass {
    /// A bit for each [`Ground`].
    grounds: u16,
    width: u8,
}

impl MovementClass {
    pub(crate) const COUNT: usize = 16 * WIDEST as usize;

    pub(crate) fn new(surfaces: &Flags<Surface>, geometry: &Geometry, cell: f32) -> Self {
        let grounds = surfaces.iter().map(|surface| bit(ground_of(surface))).sum::<u16>().max(1);
        Self { grounds, width: ((2.0 * half_width(geometry) / cell + 0.49) as u8).clamp(1, WIDEST) }
    }

    #[inline]
    pub(crate) fn crosses(self, ground: Ground) -> bool {
        self.grounds & bit(ground) != 0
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

    /// Which of the game's own kinds of ground it crosses, as bits.
    #[inline]
    pub(crate) fn own_grounds(self) -> u8 {
        (self.grounds >> 4) as u8
    }

    /// Tells it from the other classes that cross the same of the game's own grounds.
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
        Ground::Custom(surface) => surface,
    }
}

/// The ground that a surface stands for.
pub(crate) fn ground_of(surface: Id<Surface>) -> Ground {
    let standard = [Ground::Clear, Ground::Cliff, Ground::Water, Ground::Rubble];
    standard.into_iter().find(|&it| surface_of(it) == surface).unwrap_or(Ground::Custom(surface))
}

/// The air has none, and nor has a surface beyond the limit.
#[inline]
fn bit(ground: Ground) -> u16 {
    match ground {
        Ground::Clear => 1,
        Ground::Cliff => 2,
        Ground::Water => 4,
        Ground::Rubble => 8,
        Ground::Custom(surface) => {
            match surface.index().wrapping_sub(surface::KEYWORDS.end() as usize) {
                own @ ..MOST_OWN_GROUNDS => 16 << own,
                _ => 0,
            }
        }
    }
}

/// A box goes through a gap lengthwise.
pub(crate) fn half_width(geometry: &Geometry) -> f32 {
    if geometry.solid == Solid::Box { geometry.minor_radius } else { geometry.major_radius }
}
