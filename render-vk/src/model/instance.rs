//! One placed, painted and posed copy of a model.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec2, Vec3};

use super::{ClipId, ModelId};
use crate::color::Color;

/// A model in the world. The GPU reads these 96 bytes as they are.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// Where the model's origin is.
    pub position: [f32; 3],
    /// What is drawn. An id that the library does not have draws nothing.
    pub model: ModelId,
    /// The animation that moves its bones before [`pose`](Self::pose) does.
    pub clip: ClipId,
    /// A quaternion (x, y, z, w) of any length but 0.
    pub rotation: [f32; 4],
    /// Positive factors along the model's own axes.
    pub scale: [f32; 3],
    /// Paints the model's team surfaces and its icon. With an opacity of 0 it has no icon.
    pub team: Color,
    /// Multiplies every surface. Its opacity fades the model.
    pub tint: Color,
    /// Light that every surface gives off, as when it is hit or selected.
    pub glow: Color,
    /// Bits that show and hide bones, as the model's [`Rig`](crate::model::Rig) says.
    pub switches: u32,
    /// How much of the clip has played, from 0 to 1.
    pub progress: f32,
    /// Numbers that turn and slide bones, as the model's [`Rig`](crate::model::Rig) says.
    pub pose: Pose,
}

impl Instance {
    /// A model at rest that faces +x.
    #[inline]
    pub fn new(model: ModelId, position: Vec3, team: Color) -> Self {
        Self {
            position: position.to_array(),
            model,
            rotation: [0.0, 0.0, 0.0, 1.0],
            scale: [1.0; 3],
            team,
            tint: Color::WHITE,
            ..Self::zeroed()
        }
    }

    /// Turns it upright to face along a unit vector, with no trigonometry or square root.
    #[inline]
    pub fn facing(mut self, heading: Vec2) -> Self {
        // Both are multiples of the half angle's sine and cosine; each vanishes on one side.
        let Vec2 { x, y } = heading;
        let [z, w] = if x >= 0.0 { [y, 1.0 + x] } else { [1.0 - x, y] };
        self.rotation = [0.0, 0.0, z, w];
        self
    }

    /// The transform from the model's space to the world.
    pub fn transform(&self) -> Affine3A {
        let rotation = Quat::from_array(self.rotation).normalize();
        Affine3A::from_scale_rotation_translation(self.scale.into(), rotation, self.position.into())
    }
}

/// One number for each [`Channel`], which indexes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Pose(pub [f32; 8]);

/// A slot of a [`Pose`].
///
/// The names say what built-in models use them for. A rig may drive any bone with any channel, so
/// a tank can turn a second turret with `Steer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// Radians that the turret is turned to the left of the hull.
    Turret,
    /// Radians that the guns are raised.
    Pitch,
    /// How far the first barrel has slid back.
    Recoil,
    /// How far the second barrel has slid back.
    SecondRecoil,
    /// How far the left tread has run. It also scrolls every left tread surface.
    LeftTread,
    /// How far the right tread has run. It also scrolls every right tread surface.
    RightTread,
    /// Radians that the wheels have rolled forward.
    Wheels,
    /// Radians that the front wheels are turned to the left.
    Steer,
}

impl Index<Channel> for Pose {
    type Output = f32;

    #[inline]
    fn index(&self, channel: Channel) -> &f32 {
        &self.0[channel as usize]
    }
}

impl IndexMut<Channel> for Pose {
    #[inline]
    fn index_mut(&mut self, channel: Channel) -> &mut f32 {
        &mut self.0[channel as usize]
    }
}
