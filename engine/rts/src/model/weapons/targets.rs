//! What a weapon can be aimed at.

use phalanx_core::Nearby;
use phalanx_core::prelude::*;

use crate::model::keywords::{kind, status};

/// The classes of target that a weapon can be aimed at. They do not limit its splash.
#[derive(Params, Debug)]
pub(crate) struct Targets {
    /// Whatever is in no other class.
    #[param(default = true)]
    pub(super) anti_ground: bool,
    /// Vehicles in the air.
    pub(super) anti_airborne_vehicle: bool,
    /// Infantry in the air.
    anti_airborne_infantry: bool,
    /// Parachutes.
    anti_parachute: bool,
    /// Small missiles.
    anti_small_missile: bool,
    /// Ballistic missiles.
    anti_ballistic_missile: bool,
    /// Other projectiles.
    anti_projectile: bool,
    /// Mines and traps.
    anti_mine: bool,
}

impl Targets {
    #[inline]
    pub(crate) fn include(&self, target: &Seen<'_>) -> bool {
        let airborne = target.has(status::AIRBORNE_TARGET);
        match () {
            () if target.is(kind::SMALL_MISSILE) => self.anti_small_missile,
            () if target.is(kind::BALLISTIC_MISSILE) => self.anti_ballistic_missile,
            () if target.is(kind::PROJECTILE) => self.anti_projectile,
            () if target.is(kind::MINE) || target.is(kind::DEMOTRAP) => {
                self.anti_mine || self.anti_ground
            }
            () if !airborne => self.anti_ground,
            () if target.is(kind::INFANTRY) && !target.is(kind::VEHICLE) => {
                self.anti_airborne_infantry
            }
            () if target.is(kind::PARACHUTE) => self.anti_parachute,
            () => self.anti_airborne_vehicle,
        }
    }

    /// Whether they include anything of a tier.
    pub(super) fn overlap(&self, tier: TargetLayer) -> bool {
        match tier {
            TargetLayer::Ground => self.anti_ground || self.anti_mine,
            TargetLayer::Air => {
                self.anti_airborne_infantry || self.anti_airborne_vehicle || self.anti_parachute
            }
            TargetLayer::Projectiles => {
                self.anti_small_missile || self.anti_ballistic_missile || self.anti_projectile
            }
        }
    }
}

/// Targets that a search can tell apart without looking them up. Ranges differ much between them.
#[derive(Clone, Copy)]
pub(crate) enum TargetLayer {
    Ground,
    Air,
    Projectiles,
}

impl TargetLayer {
    pub(crate) const ALL: [Self; 3] = [Self::Ground, Self::Air, Self::Projectiles];

    #[inline]
    pub(crate) fn narrow(self, search: Nearby<'_>) -> Nearby<'_> {
        match self {
            Self::Ground => {
                search.kind(kind::PROJECTILE, false).status(status::AIRBORNE_TARGET, false)
            }
            Self::Air => search.kind(kind::PROJECTILE, false).status(status::AIRBORNE_TARGET, true),
            Self::Projectiles => search.kind(kind::PROJECTILE, true),
        }
    }
}
