//! The size and shape of an object.

use phalanx_content::{Field, Params};

use super::math::{Vec2, Vec3, circle_crossing};

/// The form of a [`Geometry`].
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solid {
    /// Centred on the object's position.
    #[default]
    Sphere,
    /// Standing on the object's position.
    Cylinder,
    /// Standing on the object's position, with its major radius along the heading.
    Box,
}

/// The space that a template's objects take up.
#[derive(Params, Clone, Copy, Debug, PartialEq)]
pub struct Geometry {
    /// Whether it is a sphere, a cylinder or a box.
    #[param(key = "Geometry")]
    pub solid: Solid,
    /// The radius, or half the length of a box.
    #[param(key = "GeometryMajorRadius", default = 1.0, range = 0.0..)]
    pub major_radius: f32,
    /// Half the width of a box.
    #[param(key = "GeometryMinorRadius", default = 1.0, range = 0.0..)]
    pub minor_radius: f32,
    /// The height of a cylinder or a box.
    #[param(key = "GeometryHeight", default = 1.0, range = 0.0..)]
    pub height: f32,
}

impl Geometry {
    /// A sphere.
    pub const fn sphere(radius: f32) -> Self {
        Self { solid: Solid::Sphere, major_radius: radius, minor_radius: radius, height: radius }
    }

    /// The radius of the circle around it, seen from above.
    pub fn circle_radius(&self) -> f32 {
        match self.solid {
            Solid::Sphere | Solid::Cylinder => self.major_radius,
            Solid::Box => Vec2::new(self.major_radius, self.minor_radius).length(),
        }
    }

    /// The radius of its bounding sphere.
    pub fn sphere_radius(&self) -> f32 {
        let half_height = self.height / 2.0;
        match self.solid {
            Solid::Cylinder if half_height > self.major_radius => half_height,
            Solid::Sphere | Solid::Cylinder => self.major_radius,
            Solid::Box => Vec3::new(self.major_radius, self.minor_radius, half_height).length(),
        }
    }

    /// The centre of its bounding sphere, when it is at `position`.
    #[inline]
    pub fn center(&self, position: Vec3) -> Vec3 {
        let rise = if self.solid == Solid::Sphere { 0.0 } else { self.height / 2.0 };
        position.with_z(position.z + rise)
    }

    /// Half of its extent from bottom to top.
    #[inline]
    pub fn half_height(&self) -> f32 {
        if self.solid == Solid::Sphere { self.major_radius } else { self.height / 2.0 }
    }

    /// Whether a circle, given in the object's own frame, overlaps its outline.
    pub fn covers(&self, center: Vec2, radius: f32) -> bool {
        if self.solid != Solid::Box {
            return center.length() <= self.major_radius + radius;
        }
        let beyond = center.abs() - Vec2::new(self.major_radius, self.minor_radius);
        beyond.max(Vec2::ZERO).length() <= radius
    }

    /// The shares of a `step` at which a ball starts and stops touching it, which may be below 0 or
    /// above 1. The ball starts at `from`, in the object's own frame with the origin at its
    /// [`center`](Self::center). A sphere counts as the cylinder around it, and edges as sharp.
    pub fn crossing(&self, from: Vec3, step: Vec3, radius: f32) -> Option<(f32, f32)> {
        let between = |from: f32, step: f32, half: f32| {
            if step == 0.0 {
                return (from.abs() <= half + radius).then_some((f32::MIN, f32::MAX));
            }
            let [a, b] = [-1.0, 1.0].map(|side| (side * (half + radius) - from) / step);
            Some((a.min(b), a.max(b)))
        };
        let both = |a: (f32, f32), b: (f32, f32)| (a.0.max(b.0), a.1.min(b.1));
        let across = match self.solid {
            Solid::Box => both(
                between(from.x, step.x, self.major_radius)?,
                between(from.y, step.y, self.minor_radius)?,
            ),
            _ => circle_crossing(from.truncate(), step.truncate(), self.major_radius + radius)?,
        };
        let (enters, leaves) = both(across, between(from.z, step.z, self.half_height())?);
        (enters <= leaves).then_some((enters, leaves))
    }
}
