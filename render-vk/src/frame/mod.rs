//! One picture, as plain data.
//!
//! A frame lists everything in the world, in view or not, in any order. The GPU culls, picks levels
//! of detail and poses bones, so the CPU pays one copy for each [`Instance`].

mod camera;
mod effects;

use std::sync::Arc;

use glam::Vec3;

pub use camera::Camera;
pub use effects::{Bar, Beam, Blend, Light, Mark, MarkShape, Particle, Sprite};
pub use phalanx_snapshot::{Cover, Ground, Shroud, Sight};

pub use crate::color::Color;
pub use crate::model::instance::{Channel, Instance, Pose};

/// Everything that one picture shows. Keep one and [`clear`](Self::clear) it, to reuse its memory.
///
/// # Example
///
/// ```
/// use glam::Vec3;
/// use phalanx_render_vk::frame::{Camera, Color, Frame, Instance};
/// use phalanx_render_vk::model::Models;
///
/// let tank = Models::new().named("MeridianTank")?.unwrap();
/// let mut frame = Frame::default();
/// frame.camera = Camera::orbit(Vec3::ZERO, 100.0, 0.0, 0.8);
/// frame.instances.push(Instance::new(tank, Vec3::ZERO, Color::hex(0x3366ff)));
///
/// frame.clear();
/// assert!(frame.instances.is_empty());
/// # Ok::<(), phalanx_render_vk::model::ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// Where the picture is taken from.
    pub camera: Camera,
    /// The daylight.
    pub sun: Sun,
    /// Seconds since any fixed moment. It moves water, flames and rotors.
    pub time: f32,
    /// The land. It goes to the GPU again only when this is another `Arc`. With none, the land is
    /// an endless meadow at height 0.
    pub ground: Option<Arc<Ground>>,
    /// The fog of war, which darkens the land and the models. Like the land, it is sent again only
    /// when this is another `Arc`.
    pub shroud: Option<Arc<Shroud>>,
    /// The placed copies of models.
    pub instances: Vec<Instance>,
    /// Sprites, drawn in this order.
    pub particles: Vec<Particle>,
    /// Tracers, lasers and lines.
    pub beams: Vec<Beam>,
    /// Point lights. The renderer keeps those nearest to what the camera looks at.
    pub lights: Vec<Light>,
    /// Shapes that lie on the ground, drawn in this order.
    pub marks: Vec<Mark>,
    /// Health bars, drawn over everything else.
    pub bars: Vec<Bar>,
}

impl Frame {
    /// Empties the lists, and keeps the camera, sun, time, ground and shroud.
    pub fn clear(&mut self) {
        self.instances.clear();
        self.particles.clear();
        self.beams.clear();
        self.lights.clear();
        self.marks.clear();
        self.bars.clear();
    }
}

/// The light that reaches everything. Colours are linear, and 1 shows a surface as it is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Points at the sun.
    pub direction: Vec3,
    /// The direct light, which casts shadows.
    pub color: Vec3,
    /// The light from the rest of the sky.
    pub sky: Vec3,
}

impl Default for Sun {
    /// A clear afternoon.
    fn default() -> Self {
        Self {
            direction: Vec3::new(-0.74, -0.2, 0.62),
            color: Vec3::new(1.8, 1.56, 1.22),
            sky: Vec3::new(0.28, 0.37, 0.54),
        }
    }
}
