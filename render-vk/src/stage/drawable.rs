//! An object as one frame shows it.

use glam::{Affine3A, Quat, Vec3};
use phalanx_snapshot::column::{Aim, Id, Marks, Team};

use crate::frame::{Color, Instance};
use crate::model::ModelId;

/// An object between two snapshots. It is made afresh for each frame, and its modules may change it
/// for those that run after them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Drawable {
    /// The id of the object that it shows.
    pub id: Id,
    /// Its template's place in the legend.
    pub template: u32,
    /// Where it is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// How it is stretched along its own axes.
    pub scale: Vec3,
    /// Half the length, half the width and the whole height of its geometry.
    pub extent: Vec3,
    /// Distance a second.
    pub velocity: Vec3,
    /// Radians a second, to the left.
    pub turn_rate: f32,
    /// The team that owns the object.
    pub team: Team,
    /// Its owner's colour.
    pub color: Color,
    /// Multiplies its surfaces, and fades them.
    pub tint: Color,
    /// Whether it is dead, disabled and so on.
    pub marks: Marks,
    /// Its condition flags. [`Setup::condition`](super::Setup::condition) gives the bit for a name.
    pub conditions: u128,
    /// The share of its health that is left, if it has a body.
    pub health: Option<f32>,
    /// How much of it has been built, from 0 to 1.
    pub built: f32,
    /// Where its turrets point.
    pub turrets: [Aim; 2],
    /// Whether frames have passed without its modules running, as when it was out of view. What has
    /// changed since happened unseen, and should show without a transition.
    pub is_entering: bool,
    /// For how many seconds it has outlived its object.
    pub orphaned: Option<f32>,
    pub(super) row: usize,
    pub(super) body: Option<Body>,
}

/// The first model that a frame shows for a drawable, whose bones other modules hang things on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    /// Its place among the frame's instances.
    pub(super) instance: usize,
    /// Whether the content was written for another model, or for none.
    pub(super) is_fallback: bool,
}

impl Drawable {
    /// The transform from the drawable's space to the world.
    pub fn transform(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }

    /// A model at rest in its place and colours.
    #[inline]
    pub fn instance(&self, model: ModelId) -> Instance {
        Instance {
            rotation: self.rotation.to_array(),
            scale: self.scale.to_array(),
            tint: self.tint,
            ..Instance::new(model, self.position, self.color)
        }
    }

    /// How fast it moves along its own +x.
    #[inline]
    pub fn forward_speed(&self) -> f32 {
        self.velocity.dot(self.rotation * Vec3::X)
    }
}

impl Body {
    pub(super) fn at(self, instance: usize) -> Self {
        Self { instance, ..self }
    }
}
