//! The outline of an object on the ground.

use phalanx_core::Solid;
use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;

use super::obstacle::Bulk;

/// The ground that an object stands on: a circle or a turned rectangle.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Footprint {
    center: Vec2,
    heading: Vec2,
    /// Half of the rectangle, which has no size for a circle.
    half: Vec2,
    /// How far the outline lies outside the rectangle.
    radius: f32,
}

impl Footprint {
    /// That of a template's object at a place. A fence is at least as long as its `FenceWidth`.
    pub fn of(template: &Template, center: Vec2, heading: Vec2) -> Self {
        let (geometry, heading) = (template.geometry(), heading.normalize_or(Vec2::X));
        let fence = template.facet::<Bulk>().map_or(0.0, |bulk| bulk.fence_width.min(1e7) / 2.0);
        let (half, radius) = match geometry.solid {
            Solid::Box => (Vec2::new(geometry.major_radius.max(fence), geometry.minor_radius), 0.0),
            _ => (Vec2::X * (fence - geometry.major_radius).max(0.0), geometry.major_radius),
        };
        Self { center, heading, half, radius }
    }

    /// The distance from a point to the outline, which is 0 inside.
    pub fn gap_to(&self, point: Vec2) -> f32 {
        let beyond = self.local(point).abs() - self.half;
        (beyond.max(Vec2::ZERO).length() - self.radius).max(0.0)
    }

    /// Two opposite corners of a rectangle along the axes that holds it.
    pub(crate) fn bounds(&self) -> (Vec2, Vec2) {
        let along = self.heading.abs();
        let reach = along * self.half.x + Vec2::new(along.y, along.x) * self.half.y + self.radius;
        (self.center - reach, self.center + reach)
    }

    /// Whether it overlaps a square along the axes that is within its bounds.
    pub(super) fn overlaps_square(&self, center: Vec2, half_side: f32) -> bool {
        if self.half == Vec2::ZERO {
            let beyond = (center - self.center).abs() - half_side;
            return beyond.max(Vec2::ZERO).length() <= self.radius;
        }
        let reach = self.half + self.radius + half_side * self.heading.abs().element_sum();
        self.local(center).abs().cmple(reach).all()
    }

    #[inline]
    fn local(&self, point: Vec2) -> Vec2 {
        relative_to(point - self.center, self.heading)
    }
}
