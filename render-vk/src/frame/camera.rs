//! The point of view, and conversions between the world and pixels.

use glam::{Mat4, Vec2, Vec3, Vec4};

/// A perspective camera that keeps z up.
///
/// Pixels count from the top left corner of a picture whose `size` is in pixels too.
///
/// # Example
///
/// ```
/// use glam::{Vec2, Vec3};
/// use phalanx_render_vk::frame::Camera;
///
/// let camera = Camera::orbit(Vec3::ZERO, 100.0, 0.0, 0.8);
/// let size = Vec2::new(1280.0, 720.0);
/// let pixel = camera.project(Vec3::ZERO, size).unwrap();
/// assert!(pixel.distance(size / 2.0) < 0.1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub eye: Vec3,
    /// What it looks at. Shadows are sharpest, and lights are kept, around here.
    pub target: Vec3,
    /// The angle from the picture's top to its bottom, in radians.
    pub field_of_view: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self::orbit(Vec3::ZERO, 400.0, std::f32::consts::FRAC_PI_2, 0.9)
    }
}

impl Camera {
    /// Looks at `target` from `distance` away, facing `yaw` radians from +x towards +y, and
    /// `pitch` radians below the horizon.
    pub fn orbit(target: Vec3, distance: f32, yaw: f32, pitch: f32) -> Self {
        let forward = (Vec2::from_angle(yaw) * pitch.cos()).extend(-pitch.sin());
        Self { eye: target - forward * distance, target, field_of_view: 0.62 }
    }

    /// How far the eye is from the target.
    pub fn distance(&self) -> f32 {
        self.eye.distance(self.target).max(1e-3)
    }

    /// Unit vectors to the picture's right, to its top, and into it.
    pub fn axes(&self) -> [Vec3; 3] {
        let forward = (self.target - self.eye).normalize_or(Vec3::NEG_Z);
        let right = forward.cross(Vec3::Z).normalize_or(Vec3::X);
        [right, right.cross(forward), forward]
    }

    /// How many pixels a length of 1 covers at a depth of 1.
    pub fn focal_length(&self, size: Vec2) -> f32 {
        0.5 * size.y / (0.5 * self.field_of_view).tan()
    }

    /// The unit vector from the eye through a pixel.
    pub fn ray(&self, pixel: Vec2, size: Vec2) -> Vec3 {
        let [right, up, forward] = self.axes();
        let offset = (pixel - 0.5 * size) / self.focal_length(size);
        (forward + right * offset.x - up * offset.y).normalize_or(forward)
    }

    /// The pixel that shows a point, unless the point is behind the camera.
    pub fn project(&self, point: Vec3, size: Vec2) -> Option<Vec2> {
        let clip = self.view_projection(size) * point.extend(1.0);
        (clip.w > 0.0).then(|| (Vec2::new(clip.x, clip.y) / clip.w + 1.0) * 0.5 * size)
    }

    /// The transform to Vulkan's clip space, where y points down and depth falls from 1 at the near
    /// plane to 0 at infinity.
    pub fn view_projection(&self, size: Vec2) -> Mat4 {
        let [right, up, forward] = self.axes();
        let zoom = 2.0 * self.focal_length(size) / size;
        let row = |axis: Vec3| axis.extend(-axis.dot(self.eye));
        let near = Vec4::W * self.distance() * 0.02;
        Mat4::from_cols(row(right * zoom.x), row(up * -zoom.y), near, row(forward)).transpose()
    }
}
