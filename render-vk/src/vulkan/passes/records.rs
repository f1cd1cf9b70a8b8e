//! The model library as the shaders read it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4};

use crate::model::rig::Control;
use crate::model::{Kind, material, skeleton};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Model {
    pub mesh: u32,
    pub first_bone: u32,
    pub bones: u32,
    pub first_clip: u32,
    pub clips: u32,
    pub radius: f32,
    pub footprint: [f32; 2],
    pub icon: u32,
    pub padding: u32,
}

/// A run of indices for each level of detail.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Triangles {
    pub first_index: [u32; 2],
    pub indices: [u32; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mesh {
    pub opaque: Triangles,
    pub first_vertex: u32,
    pub first_part: u32,
    pub parts: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Material {
    color: [f32; 4],
    emission: [f32; 3],
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    role: u32,
    is_unlit: u32,
    is_blended: u32,
    padding: [u32; 2],
    maps: [[[f32; 4]; 2]; 5],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Key {
    translation: [f32; 3],
    jumps: [u8; 4],
    rotation: [f32; 4],
    scale: [f32; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Clip {
    pub first_key: u32,
    pub spans: u32,
}

/// Translation, rotation and scale.
type Placement = [[f32; 4]; 3];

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

fn placement(placement: &skeleton::Placement) -> Placement {
    let skeleton::Placement { translation, rotation, scale } = *placement;
    [translation.extend(0.0).into(), rotation.into(), scale.extend(0.0).into()]
}

pub(super) fn key(key: &skeleton::Key) -> Key {
    let ([[x, y, z, _], rotation, scale], [a, b, c]) = (placement(&key.placement), key.jumps);
    Key { translation: [x, y, z], jumps: [a, b, c, 0], rotation, scale }
}

pub(super) fn material(material: &material::Material) -> Material {
    let rows = |map: material::Map| {
        let [u, v] = [0, 1].map(|row| Mat3::from(map.transform).row(row));
        [u.extend(map.uses_second_uv.into()).into(), v.extend(1.0).into()]
    };
    Material {
        color: material.color.into(),
        emission: material.emission.into(),
        metallic: material.metallic,
        roughness: material.roughness,
        normal_scale: material.normal_scale,
        occlusion_strength: material.occlusion_strength,
        role: material.role.into(),
        is_unlit: material.is_unlit.into(),
        is_blended: (material.alpha == material::Alpha::Blend).into(),
        padding: [0; 2],
        maps: material.maps.map(|map| map.map(rows).unwrap_or_default()),
    }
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
