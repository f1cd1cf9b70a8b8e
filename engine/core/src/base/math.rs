//! Geometry that gives the same bits on every CPU.
//!
//! `+ - * /` and `sqrt` agree everywhere, and so does the arithmetic of [`Vec2`] and [`Vec3`].
//! The standard library's trigonometry does not, so use these functions for angles.

pub use glam::{IVec2, Vec2, Vec3};
pub use phalanx_ecs::{Rotation, Transform};

/// The unit vector at an angle in radians, counter-clockwise from +x.
#[inline]
pub fn direction(angle: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(angle);
    Vec2::new(cos, sin)
}

/// The angle of a vector in radians, from -π to π.
#[inline]
pub fn angle(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x)
}

/// A vector in the frame of something that faces along the unit vector `heading`.
#[inline]
pub fn relative_to(vector: Vec2, heading: Vec2) -> Vec2 {
    Vec2::new(heading.dot(vector), heading.perp_dot(vector))
}

/// The shares of a `step` from a point at which it enters and leaves a circle round the origin. They
/// may be below 0 or above 1. A step of no length is inside all the time, or never.
#[inline]
pub fn circle_crossing(from: Vec2, step: Vec2, radius: f32) -> Option<(f32, f32)> {
    let square = step.length_squared();
    if square < f32::MIN_POSITIVE {
        return (from.length_squared() <= radius * radius).then_some((f32::MIN, f32::MAX));
    }
    let nearest = -from.dot(step) / square;
    let room = radius * radius - (from + step * nearest).length_squared();
    (room >= 0.0).then(|| (room / square).sqrt()).map(|half| (nearest - half, nearest + half))
}

/// An angle from 0 to π, prepared for turning unit vectors without trigonometry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn(pub(super) Vec2);

impl Turn {
    /// An angle in radians. Half a turn or more reaches any direction.
    pub fn new(angle: f32) -> Self {
        let reaches_all = angle >= std::f32::consts::PI;
        Self(if reaches_all { Vec2::new(-2.0, 0.0) } else { direction(angle.max(0.0)) })
    }

    /// Whether two unit vectors are at most this far apart.
    #[inline]
    pub fn spans(self, from: Vec2, to: Vec2) -> bool {
        from.dot(to) >= self.0.x || from == to
    }

    /// Turns a unit vector towards another, by at most this angle.
    #[inline]
    pub fn towards(self, from: Vec2, to: Vec2) -> Vec2 {
        if self.spans(from, to) {
            return to;
        }
        let step = if from.perp_dot(to) < 0.0 { Vec2::new(self.0.x, -self.0.y) } else { self.0 };
        let turned = step.rotate(from);
        // One Newton step keeps rounding errors from changing the length over many turns.
        turned * (1.5 - 0.5 * turned.length_squared())
    }
}

impl Default for Turn {
    fn default() -> Self {
        Self(Vec2::X)
    }
}
