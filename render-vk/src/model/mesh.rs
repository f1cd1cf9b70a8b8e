//! Triangles, in the form that the GPU reads.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::color::Color;

/// A corner of a triangle, in the space that its bones' `bind` matrices start from.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: [f32; 3],
    pub normal: [i8; 4],
    pub color: Color,
    pub uv: [f32; 2],
    pub bones: [u8; 4],
    pub weights: [u8; 4],
    pub finish: Finish,
}

impl Vertex {
    /// A vertex that follows one bone.
    pub(crate) fn rigid(position: Vec3, normal: Vec3, bone: u8) -> Self {
        Self {
            position: position.into(),
            normal: normal.extend(0.0).to_array().map(|part| (part * 127.0).round() as i8),
            bones: [bone, 0, 0, 0],
            weights: [255, 0, 0, 0],
            ..Self::default()
        }
    }
}

/// How a surface takes light.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Finish {
    pub gloss: u8,
    pub glow: u8,
    /// 0, or one of the constants below, which `model.wgsl` repeats.
    pub role: u8,
    /// 0 for none, or else one more than an index into [`Mesh::textures`].
    pub texture: u8,
}

impl Finish {
    pub(crate) const TEAM: u8 = 1;
    pub(crate) const LEFT_TREAD: u8 = 2;
    pub(crate) const RIGHT_TREAD: u8 = 3;
}

/// A square picture. All have one size, so that they are layers of one image.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "vulkan"), allow(dead_code))]
pub(crate) struct Texture(pub Vec<[u8; 4]>);

impl Texture {
    pub(crate) const SIDE: usize = 512;
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh {
    pub vertices: Vec<Vertex>,
    /// The triangles seen from near, and those seen from far.
    pub levels: [Vec<u32>; 2],
    pub textures: Vec<Texture>,
}

impl Mesh {
    /// Makes the far level from the near one, by merging the vertices that share a bone, a role
    /// and one of about 16 cells across the mesh.
    pub(crate) fn simplify(&mut self) {
        const ENOUGH_TRIANGLES: usize = 200;
        let [near, far] = &mut self.levels;
        if near.len() <= 3 * ENOUGH_TRIANGLES {
            return far.clone_from(near);
        }
        let points = || self.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let min = points().fold(Vec3::MAX, Vec3::min);
        let cell = (points().fold(Vec3::MIN, Vec3::max) - min).max_element() / 16.0;
        let mut firsts = HashMap::new();
        let merged: Vec<u32> = (self.vertices.iter().zip(points()).zip(0..))
            .map(|((vertex, point), index)| {
                let place = ((point - min) / cell).as_ivec3();
                *firsts.entry((place, vertex.bones[0], vertex.finish.role)).or_insert(index)
            })
            .collect();
        let triangles = near.chunks_exact(3).map(|t| [0, 1, 2].map(|i| merged[t[i] as usize]));
        *far = triangles.filter(|[a, b, c]| a != b && b != c && a != c).flatten().collect();
    }
}
