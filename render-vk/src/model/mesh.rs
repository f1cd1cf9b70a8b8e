//! Triangles, in the form that the GPU reads.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use super::material::{Material, Texture};
use crate::color::Color;

/// A corner of a triangle, in the space that its bones' `bind` matrices start from.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    pub position: [f32; 3],
    /// All 0 on a surface that is shaded flat.
    pub normal: [i8; 4],
    pub color: Color,
    pub uv: [f32; 2],
    pub bones: [u8; 4],
    pub weights: [u8; 4],
    pub finish: Finish,
    /// All 0 if it is to be worked out from the texture's coordinates.
    pub tangent: [i8; 4],
    pub second_uv: [f32; 2],
}

impl Vertex {
    /// A vertex that follows one bone.
    pub(crate) fn rigid(position: Vec3, normal: Vec3, bone: u8) -> Self {
        Self {
            position: position.into(),
            normal: pack_direction(normal, 0.0),
            bones: [bone, 0, 0, 0],
            weights: [255, 0, 0, 0],
            ..Self::default()
        }
    }
}

/// A unit vector and a sign, in a byte each.
pub(crate) fn pack_direction(direction: Vec3, sign: f32) -> [i8; 4] {
    direction.extend(sign).to_array().map(|part| (part * 127.0).round() as i8)
}

/// How a surface of a built-in model takes light.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Finish {
    pub gloss: u8,
    pub glow: u8,
    /// 0, or one of the constants below, which `skin.wgsl` repeats.
    pub role: u8,
    pub padding: u8,
}

impl Finish {
    pub(crate) const TEAM: u8 = 1;
    pub(crate) const LEFT_TREAD: u8 = 2;
    pub(crate) const RIGHT_TREAD: u8 = 3;
}

/// The triangles of a mesh that have one material.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "vulkan"), allow(dead_code))]
pub(crate) struct Part {
    pub material: Material,
    /// Its run of each of [`Mesh::levels`].
    pub levels: [Range<usize>; 2],
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(not(feature = "vulkan"), allow(dead_code))]
pub(crate) struct Mesh {
    pub vertices: Vec<Vertex>,
    /// The triangles seen from near, and those seen from far.
    pub levels: [Vec<u32>; 2],
    /// The opaque ones come first. A built-in model has none, and is painted by its vertices.
    pub parts: Vec<Part>,
    pub textures: Vec<Texture>,
}

impl Mesh {
    /// Makes the far level from the near one, by merging the vertices that share a part, a bone
    /// and one of about 16 cells across the mesh. `points` has the place of each vertex at rest.
    pub(crate) fn simplify(&mut self, points: &[Vec3]) {
        const ENOUGH_TRIANGLES: usize = 200;
        let [near, far] = &mut self.levels;
        let min = points.iter().copied().fold(Vec3::MAX, Vec3::min);
        let cell = (points.iter().copied().fold(Vec3::MIN, Vec3::max) - min).max_element() / 16.0;
        for Part { levels: [near_run, far_run], .. } in &mut self.parts {
            let (corners, start) = (&near[near_run.clone()], far.len());
            let mut firsts = HashMap::new();
            let mut merge = |index: u32| {
                let place = ((points[index as usize] - min) / cell).as_ivec3();
                *firsts.entry((place, self.vertices[index as usize].bones[0])).or_insert(index)
            };
            if corners.len() <= 3 * ENOUGH_TRIANGLES {
                far.extend(corners);
            } else {
                let triangles = corners.as_chunks::<3>().0.iter().map(|it| it.map(&mut merge));
                far.extend(triangles.filter(|[a, b, c]| a != b && b != c && a != c).flatten());
            }
            *far_run = start..far.len();
        }
    }
}
