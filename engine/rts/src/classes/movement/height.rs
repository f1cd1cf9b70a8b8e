//! How high a locomotor has its object after a tick.

use phalanx_core::Terrain;
use phalanx_core::prelude::*;

use crate::model::HeightRule::*;
use crate::model::{Drive, Rates, roof_of, structures_or_rubble_at};

/// Within this share of a cell, it is at its height.
const LEVEL: f32 = 1e-3;

/// An object that has just taken a step.
#[derive(Clone, Copy)]
pub(super) struct Flight<'a> {
    pub(super) drive: &'a Drive,
    pub(super) rates: &'a Rates,
    /// Its new place, at its old height.
    pub(super) at: Vec3,
    /// The height of the ground or the water there.
    pub(super) surface: f32,
}

impl Flight<'_> {
    /// Its height, and whether that has yet to settle. `rise` is its vertical speed, if it has physics.
    #[inline]
    pub(super) fn height(self, rise: Option<&mut f32>, cx: &Context<'_>) -> (f32, bool) {
        if self.drive.has_height_rule {
            return self.by_rule(rise, cx);
        }
        rise.into_iter().for_each(|rise| *rise = 0.0);
        let wanted = self.surface + self.drive.cruise_height;
        if self.drive.cruise_height > 0.0 { self.climb(wanted) } else { (wanted, false) }
    }

    #[inline]
    fn climb(self, wanted: f32) -> (f32, bool) {
        let (gap, most) = (wanted - self.at.z, self.rates.speed / 2.0);
        if gap.abs() > most && most > 0.0 {
            (self.at.z + most.copysign(gap), true)
        } else {
            (wanted, false)
        }
    }

    #[inline(never)]
    fn by_rule(self, rise: Option<&mut f32>, cx: &Context<'_>) -> (f32, bool) {
        let (Self { drive, at, surface, .. }, world) = (self, cx.world());
        let (height, place) = (drive.locomotor.preferred_height, at.truncate());
        let usual = if drive.cruise_height > 0.0 { SurfaceRelativeHeight } else { Gravity };
        let wanted = match drive.locomotor.height_rule.unwrap_or(usual) {
            Gravity => {
                let Some(rise) = rise else { return (surface, false) };
                let speed = *rise - drive.gravity;
                return self.accelerate(rise, speed);
            }
            SeaLevel => {
                return (
                    world
                        .find::<dyn Terrain>()
                        .and_then(|it| it.water_level(place))
                        .map_or(surface, |it| it.max(surface)),
                    false,
                );
            }
            FixedSurfaceRelativeHeight => return (surface + height, false),
            FixedAbsoluteHeight => return (height, false),
            FixedRelativeToGroundAndBuildings => {
                let roofs =
                    structures_or_rubble_at(world, place).map(|it| roof_of(&it, cx.content()));
                return (roofs.fold(surface, f32::max) + height, false);
            }
            SurfaceRelativeHeight | RelativeToHighestLayer => surface + height,
            AbsoluteHeight => height.max(surface),
        };
        let gap = (wanted - at.z) * drive.locomotor.preferred_height_damping;
        let is_there = gap.abs() < LEVEL * cx.content().scale().cell;
        let Some(rise) = rise.filter(|_| self.rates.lift > 0.0) else {
            return if is_there { (wanted, false) } else { (self.climb(at.z + gap).0, true) };
        };
        let (up, down) = (self.rates.lift - drive.gravity, drive.gravity);
        if is_there && up >= 0.0 && rise.abs() <= down {
            *rise = 0.0;
            return (wanted, false);
        }
        // It brakes so as not to overshoot.
        let braking = if gap > 0.0 { down } else { up.max(0.0) };
        let speed = gap
            .abs()
            .min((2.0 * braking * gap.abs()).sqrt())
            .min(drive.vertical_speed().unwrap_or(f32::MAX));
        let speed = speed.copysign(gap).max(*rise - down).min(*rise + up);
        let (z, is_aloft) = self.accelerate(rise, speed);
        (z, is_aloft || up > 0.0)
    }

    /// Goes on at a new vertical speed, and tells whether that leaves it off the surface.
    fn accelerate(self, rise: &mut f32, speed: f32) -> (f32, bool) {
        let is_aloft = self.at.z + speed > self.surface;
        *rise = if is_aloft { speed } else { 0.0 };
        (if is_aloft { self.at.z + speed } else { self.surface }, is_aloft)
    }
}
