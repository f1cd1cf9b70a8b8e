//! The model library as `cull.wgsl` reads it.

use bytemuck::{Pod, Zeroable};
use glam::Mat4;

use crate::model::rig::Control;
use crate::model::{Kind, skeleton};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Model {
    pub mesh: u32,
    pub first_bone: u32,
    pub bones: u32,
    pub first_clip: u32,
    pub clips: u32,
    pub first_texture: u32,
    pub radius: f32,
    pub icon: u32,
    pub footprint: [f32; 2],
}

/// The first two have one for each level of detail.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mesh {
    pub first_index: [u32; 2],
    pub indices: [u32; 2],
    pub first_vertex: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Clip {
    pub first_key: u32,
    pub spans: u32,
}

/// Translation, rotation and scale.
pub(super) type Placement = [[f32; 4]; 3];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Bone {
    rest: Placement,
    bind: [[f32; 4]; 3],
    parent: u32,
    /// For each motion, 0 or one more than its channel.
    channels: [u8; 4],
    spin: f32,
    mask: u32,
    hidden: u32,
    padding: [u32; 3],
}

pub(super) fn placement(placement: &skeleton::Placement) -> Placement {
    let skeleton::Placement { translation, rotation, scale } = *placement;
    [translation.extend(0.0).into(), rotation.into(), scale.extend(0.0).into()]
}

pub(super) fn bone(bone: &skeleton::Bone, control: Control) -> Bone {
    Bone {
        rest: placement(&bone.rest),
        bind: [0, 1, 2].map(|row| Mat4::from(bone.bind).row(row).into()),
        parent: bone.parent.map_or(u32::MAX, |parent| parent.0.into()),
        channels: control.channels.map(|channel| channel.map_or(0, |channel| channel as u8 + 1)),
        spin: control.spin,
        mask: control.switch,
        hidden: control.hidden.into(),
        padding: [0; 3],
    }
}

/// None, a dot, a diamond, an arrow or a square, as `tokens.wgsl` numbers them.
pub(super) fn icon(kind: Option<Kind>) -> u32 {
    match kind {
        Some(Kind::Infantry) => 1,
        Some(Kind::Tank | Kind::Truck) => 2,
        Some(Kind::Jet | Kind::Helicopter) => 3,
        Some(Kind::Structure) => 4,
        _ => 0,
    }
}
