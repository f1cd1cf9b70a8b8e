//! What a camera sees, and how large.

use glam::{Vec2, Vec3};
use phalanx_snapshot::Cue;

use crate::frame::Camera;

/// Effects are left out where a length of 1 covers fewer pixels than this.
const FAINTEST_EFFECT: f32 = 0.2;
/// How far an effect may be outside the picture and still reach into it.
const EFFECT_REACH: f32 = 100.0;

#[derive(Clone, Copy)]
pub(super) struct Frustum {
    eye: Vec3,
    /// The camera's axes: to the right, up and forward.
    axes: [Vec3; 3],
    /// Half the picture at a depth of 1.
    spread: Vec2,
    /// Turns a distance from a side of the frustum into one along an axis.
    slant: Vec2,
    focal_length: f32,
}

impl Frustum {
    pub(super) fn new(camera: &Camera, size: Vec2) -> Self {
        let size = size.max(Vec2::ONE);
        let focal_length = camera.focal_length(size);
        let spread = 0.5 * size / focal_length;
        let slant = spread.map(|spread| spread.hypot(1.0));
        Self { eye: camera.eye, axes: camera.axes(), spread, slant, focal_length }
    }

    /// The depth of a sphere's centre, if any of the sphere is in view.
    #[inline]
    pub(super) fn depth(&self, center: Vec3, radius: f32) -> Option<f32> {
        let offset = center - self.eye;
        let [x, y, depth] = self.axes.map(|axis| axis.dot(offset));
        let limit = self.spread * depth + self.slant * radius;
        (x.abs() <= limit.x && y.abs() <= limit.y).then_some(depth)
    }

    /// The depth at which a length covers so many pixels.
    pub(super) fn depth_for(&self, length: f32, pixels: f32) -> f32 {
        self.focal_length * length / pixels
    }

    /// Whether an effect at a point could be seen.
    #[inline]
    pub(super) fn shows_effect(&self, at: Vec3) -> bool {
        self.depth(at, EFFECT_REACH)
            .is_some_and(|depth| depth < self.depth_for(1.0, FAINTEST_EFFECT))
    }

    #[inline]
    pub(super) fn notices(&self, cue: &Cue) -> bool {
        self.shows_effect(cue.position.into())
    }
}
