//! Position, rotation and scale, in scalar arithmetic that gives the same bits on every CPU.

use std::ops::Mul;

use glam::{Vec2, Vec3};

use crate::State;

/// A turn about any axis, held as a unit quaternion. `a * b` turns by `b` first.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    axis: Vec3,
    w: f32,
}

impl Rotation {
    /// The rotation that changes nothing.
    pub const IDENTITY: Self = Self { axis: Vec3::ZERO, w: 1.0 };

    /// An angle in radians, counter-clockwise when the axis points at the viewer.
    pub fn about(axis: Vec3, angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle / 2.0);
        let [x, y, z] = (axis.normalize_or_zero() * sin).into();
        Self::from_array([x, y, z, cos])
    }

    /// Angles in radians about x, then y, and then z.
    pub fn from_angles(angles: Vec3) -> Self {
        Self::about(Vec3::Z, angles.z)
            * Self::about(Vec3::Y, angles.y)
            * Self::about(Vec3::X, angles.x)
    }

    /// The turn about z that takes +x to a unit vector.
    #[inline]
    pub fn facing(heading: Vec2) -> Self {
        // Each form loses its precision in the half where the other is used.
        if heading.x >= 0.0 {
            Self::from_array([0.0, 0.0, heading.y, 1.0 + heading.x])
        } else {
            Self::from_array([0.0, 0.0, 1.0 - heading.x, heading.y])
        }
    }

    /// A quaternion `[x, y, z, w]` of any length. One that has no direction gives no turn.
    #[inline]
    pub fn from_array([x, y, z, w]: [f32; 4]) -> Self {
        let length = (x * x + y * y + z * z + w * w).sqrt();
        if !length.is_normal() {
            return Self::IDENTITY;
        }
        Self { axis: Vec3::new(x, y, z) / length, w: w / length }
    }

    /// The quaternion, as `[x, y, z, w]`.
    #[inline]
    pub fn to_array(self) -> [f32; 4] {
        [self.axis.x, self.axis.y, self.axis.z, self.w]
    }

    /// The opposite turn.
    #[inline]
    pub fn inverse(self) -> Self {
        Self { axis: -self.axis, w: self.w }
    }

    /// Where it takes +x, as a unit vector seen from above. That is +x for straight up or down.
    #[inline]
    pub fn heading(self) -> Vec2 {
        (self * Vec3::X).truncate().normalize_or(Vec2::X)
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Rotation {
    type Output = Self;

    #[inline]
    fn mul(self, first: Self) -> Self {
        Self {
            axis: first.axis * self.w + self.axis * first.w + self.axis.cross(first.axis),
            w: self.w * first.w - self.axis.dot(first.axis),
        }
    }
}

impl Mul<Vec3> for Rotation {
    type Output = Vec3;

    #[inline]
    fn mul(self, vector: Vec3) -> Vec3 {
        let twice = self.axis.cross(vector) * 2.0;
        vector + twice * self.w + self.axis.cross(twice)
    }
}

/// Where one frame is within another. `parent * local` is the child's place in the parent's world.
///
/// The scale is the same along every axis, so that no product shears.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where its origin is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Rotation,
    /// How large it is.
    pub scale: f32,
}

impl Transform {
    /// The frame itself.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// A shift and nothing more.
    #[inline]
    pub const fn at(position: Vec3) -> Self {
        Self { position, rotation: Rotation::IDENTITY, scale: 1.0 }
    }

    /// Sets the rotation.
    #[must_use]
    pub const fn rotated(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the scale.
    #[must_use]
    pub const fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// What, multiplied onto `parent`, gives this. It is not finite if the parent has no size.
    #[must_use]
    pub fn relative_to(self, parent: Self) -> Self {
        let back = parent.rotation.inverse();
        Self {
            position: back * (self.position - parent.position) / parent.scale,
            rotation: back * self.rotation,
            scale: self.scale / parent.scale,
        }
    }

    /// Whether its position and scale are of a size that can be computed with.
    #[inline]
    pub fn is_finite(&self) -> bool {
        (self.position.element_sum() + self.scale).is_finite()
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, local: Self) -> Self {
        Self {
            position: self * local.position,
            rotation: self.rotation * local.rotation,
            scale: self.scale * local.scale,
        }
    }
}

impl Mul<Vec3> for Transform {
    type Output = Vec3;

    #[inline]
    fn mul(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * (point * self.scale)
    }
}
