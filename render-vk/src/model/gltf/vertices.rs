//! Reads the vertices of one primitive.

use glam::Vec3;
use gltf::mesh::MorphTarget;
use gltf::{Accessor, Primitive, Semantic};

use super::{Result, Source, vector};
use crate::color::Color;
use crate::model::mesh::{Vertex, pack_direction};
use crate::model::skeleton::BoneId;

/// A primitive, and what its node and its material say about it.
pub(super) struct VertexReader<'a> {
    pub source: &'a Source,
    pub primitive: &'a Primitive<'a>,
    pub bone: BoneId,
    /// The bone of each joint, if the node has a skin.
    pub skin: Option<&'a [BoneId]>,
    /// How much of each morph target it has.
    pub morph_weights: &'a [f32],
    /// The sets of texture coordinates to keep.
    pub uv_sets: &'a [u32],
}

impl<'a> VertexReader<'a> {
    pub(super) fn count(&self) -> usize {
        self.primitive.get(&Semantic::Positions).map_or(0, |positions| positions.count())
    }

    pub(super) fn read(&self) -> Result<Vec<Vertex>> {
        let positions = self.morphed(Semantic::Positions, MorphTarget::positions)?;
        let rigid = |&position| Vertex::rigid(vector(position), Vec3::ZERO, self.bone.0);
        let white = |vertex| Vertex { color: Color::WHITE, ..vertex };
        let mut vertices: Vec<_> = positions.iter().map(rigid).map(white).collect();

        let normals = self.morphed(Semantic::Normals, MorphTarget::normals)?;
        for (vertex, &normal) in vertices.iter_mut().zip(&normals) {
            vertex.normal = pack_direction(vector(normal).normalize_or_zero(), 0.0);
        }
        // Tangents mean nothing without the normals that they were made for.
        let tangents = self.morphed(Semantic::Tangents, MorphTarget::tangents)?;
        for (vertex, [x, y, z, sign]) in vertices.iter_mut().zip(tangents).take(normals.len()) {
            vertex.tangent = pack_direction(vector([x, y, z]).normalize_or_zero(), sign.signum());
        }
        let colors = self.attribute(Semantic::Colors(0))?;
        for (vertex, [red, green, blue, alpha]) in vertices.iter_mut().zip(colors) {
            let color = Color::from_linear(Vec3::new(red, green, blue));
            vertex.color = color.with_alpha((255.0 * alpha).round() as u8);
        }
        let mut uv_sets = self.uv_sets.iter().copied();
        let uvs = self.uvs(uv_sets.next())?;
        vertices.iter_mut().zip(uvs).for_each(|(vertex, uv)| vertex.uv = uv);
        if let Some(second) = uv_sets.next() {
            let uvs = self.uvs(Some(second))?;
            vertices.iter_mut().zip(uvs).for_each(|(vertex, uv)| vertex.second_uv = uv);
        }
        if let Some(skin) = self.skin {
            self.bind(&mut vertices, skin)?;
        }
        Ok(vertices)
    }

    /// With no texture to name a set it gives the first, which treads without one are striped by.
    fn uvs(&self, set: Option<u32>) -> Result<Vec<[f32; 2]>> {
        let uvs = self.attribute(Semantic::TexCoords(set.unwrap_or(0)))?;
        if let Some(set) = set.filter(|_| uvs.is_empty()) {
            self.source.warn(format!("a textured mesh has no TEXCOORD_{set}"));
        }
        Ok(uvs)
    }

    /// Has each vertex follow its four heaviest joints, the heaviest first.
    fn bind(&self, vertices: &mut [Vertex], skin: &[BoneId]) -> Result<()> {
        let mut sets = Vec::new();
        for set in (0..).take_while(|&set| self.primitive.get(&Semantic::Joints(set)).is_some()) {
            let joints = self.attribute::<4>(Semantic::Joints(set))?;
            sets.push((joints, self.attribute::<4>(Semantic::Weights(set))?));
        }
        if sets.is_empty() || sets.iter().any(|(joints, weights)| joints.len() != weights.len()) {
            return Err("it has a skin, but no joints or weights".into());
        }
        let mut pulls = Vec::new();
        for (index, vertex) in vertices.iter_mut().enumerate() {
            pulls.clear();
            for (joints, weights) in &sets {
                pulls.extend(joints[index].into_iter().zip(weights[index]));
            }
            pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
            if pulls.get(4).is_some_and(|fifth| fifth.1 > 0.0) {
                self.source.warn("only the four heaviest joints of a vertex move it");
            }
            let total: f32 = pulls[..4].iter().map(|pull| pull.1).sum();
            for (slot, &(joint, weight)) in pulls[..4].iter().enumerate() {
                vertex.bones[slot] =
                    skin.get(joint as usize).ok_or("a joint is not in its skin")?.0;
                if total > 0.0 {
                    vertex.weights[slot] = (255.0 * weight / total).round() as u8;
                }
            }
        }
        Ok(())
    }

    /// An attribute with its morph targets added, each by its weight.
    fn morphed<const N: usize>(
        &self,
        name: Semantic,
        shifts: fn(&MorphTarget<'a>) -> Option<Accessor<'a>>,
    ) -> Result<Vec<[f32; N]>> {
        let mut values = self.attribute::<N>(name)?;
        for (target, &weight) in self.primitive.morph_targets().zip(self.morph_weights) {
            let shifts = self.for_each_vertex::<3>(shifts(&target).filter(|_| weight != 0.0))?;
            for (value, shift) in values.iter_mut().zip(shifts) {
                value.iter_mut().zip(shift).for_each(|(part, shift)| *part += weight * shift);
            }
        }
        Ok(values)
    }

    /// An attribute's values. The list is empty if the primitive lacks it.
    fn attribute<const N: usize>(&self, name: Semantic) -> Result<Vec<[f32; N]>> {
        self.for_each_vertex(self.primitive.get(&name))
    }

    fn for_each_vertex<const N: usize>(&self, accessor: Option<Accessor>) -> Result<Vec<[f32; N]>> {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
        if accessor.count() != self.count() {
            return Err(format!(
                "accessor {} does not have one element for each vertex",
                accessor.index()
            ));
        }
        self.source.numbers(&accessor)
    }
}
