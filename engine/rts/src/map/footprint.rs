//! The outline of an object on the ground.

use phalanx_core::Solid;
use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;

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
        let params = template.facet::<ObstacleParams>().filter(|params| params.fence_width > 0.0);
        let fence = params.map_or(0.0, |params| params.fence_width.min(1e7) / 2.0);
        let center = center
            + heading * params.and_then(|it| it.fence_start).map_or(0.0, |behind| fence - behind);
        let (half, radius) = match geometry.solid {
            Solid::Box => (Vec2::new(geometry.major_radius.max(fence), geometry.minor_radius), 0.0),
            _ => (Vec2::X * (fence - geometry.major_radius).max(0.0), geometry.major_radius),
        };
        Self { center, heading, half, radius }
    }

    /// That of an object as it stands.
    pub(crate) fn of_object(object: &Seen<'_>) -> Self {
        let heading = object.get::<Heading>().copied().unwrap_or_default();
        Self::of(object.template(), object.position().truncate(), heading.0)
    }

    /// The rectangle that holds it, with a margin all round.
    pub(crate) fn boxed(&self, margin: f32) -> Self {
        Self { half: self.half + self.radius + margin, radius: 0.0, ..*self }
    }

    /// The rectangle of a length that lies against its front.
    pub(crate) fn strip(&self, length: f32) -> Self {
        let half = self.half + self.radius;
        Self {
            center: self.center + self.heading * (half.x + length / 2.0),
            half: half.with_x(length / 2.0),
            radius: 0.0,
            ..*self
        }
    }

    /// Whether the rectangles of the two overlap. Touching is not enough.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let extent =
            |it: &Self, axis: Vec2| relative_to(axis, it.heading).abs().dot(it.half + it.radius);
        let axes = [self.heading, self.heading.perp(), other.heading, other.heading.perp()];
        axes.into_iter().all(|axis| {
            (other.center - self.center).dot(axis).abs() + 1e-3
                < extent(self, axis) + extent(other, axis)
        })
    }

    /// The distance from a point to the outline, which is 0 inside.
    pub fn gap_to(&self, point: Vec2) -> f32 {
        let beyond = self.local(point).abs() - self.half;
        (beyond.max(Vec2::ZERO).length() - self.radius).max(0.0)
    }

    /// The point on it or in it that is nearest to another.
    pub(crate) fn nearest_to(&self, point: Vec2) -> Vec2 {
        let core =
            self.center + self.heading.rotate(self.local(point).clamp(-self.half, self.half));
        core + (point - core).clamp_length_max(self.radius)
    }

    /// Whether the line between two points starts outside it and touches it.
    pub(crate) fn is_entered(&self, from: Vec2, to: Vec2) -> bool {
        if self.gap_to(from) == 0.0 {
            return false;
        }
        let (from, to) = (self.local(from), self.local(to));
        let line = to - from;
        let meets_rectangle = from.min(to).cmple(self.half).all()
            && from.max(to).cmpge(-self.half).all()
            && line.perp_dot(from).abs() <= line.perp().abs().dot(self.half);
        // With a radius, the rectangle is a point or a line, and these are its ends.
        let passes = |end: Vec2| {
            let along = (end - from).dot(line) / line.length_squared().max(f32::MIN_POSITIVE);
            (from + line * along.clamp(0.0, 1.0)).distance(end) <= self.radius
        };
        let stops_within = (to.abs() - self.half).max(Vec2::ZERO).length() <= self.radius;
        meets_rectangle || stops_within || passes(self.half) || passes(-self.half)
    }

    pub(super) fn bounding_circle(&self) -> (Vec2, f32) {
        (self.center, self.half.length() + self.radius)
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

/// The keys of `Object` that decide whether it blocks cells.
#[derive(Params)]
pub(crate) struct ObstacleParams {
    /// With Yes, it blocks no cells unless it is a fence.
    pub(crate) geometry_is_small: bool,
    /// Above 0, it is a fence that blocks cells along this length.
    pub(crate) fence_width: f32,
    /// How far behind its position that line starts. The default is half of it.
    #[param(key = "FenceXOffset", via = f32, range = -1e7..=1e7)]
    fence_start: Option<f32>,
    /// With ALLIES it is a gate: its cells block all but its owner's alliance.
    pub(crate) open_to: OpenTo,
}

/// Who may walk through an obstacle.
#[derive(Field, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum OpenTo {
    #[default]
    Nobody,
    Allies,
}
