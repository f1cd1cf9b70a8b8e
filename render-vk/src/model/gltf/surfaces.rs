//! Gathers every primitive of a scene into one mesh.

use glam::{Vec3, Vec4};
use gltf::mesh::Mode;
use gltf::{Material, Primitive, Semantic};

use super::source::MAX_ELEMENTS;
use super::{Nodes, Result, Source, pictures, vector};
use crate::color::Color;
use crate::model::mesh::{Finish, Mesh, Vertex};
use crate::model::skeleton::BoneId;

const MAX_TEXTURES: usize = 16;

pub(super) fn read(source: &Source, nodes: &mut Nodes) -> Result<Mesh> {
    let mut collector = MeshCollector { source, mesh: Mesh::default(), images: Vec::new() };
    for node in source.document.nodes() {
        let (Some(mesh), Some(bone)) = (node.mesh(), nodes.bone(&node)) else { continue };
        let joints = node.skin().map(|skin| nodes.joints(source, &skin)).transpose()?;
        for primitive in mesh.primitives() {
            let first = collector.mesh.levels[0].len();
            let added = collector.add(&primitive, bone, joints.as_deref());
            added.map_err(|cause| format!("mesh {}: {cause}", mesh.index()))?;
            // All meshes are drawn together with their backs culled, and a mirror shows the backs.
            let mirrored = nodes.skeleton.locate(bone, |_, rest| rest).matrix3.determinant() < 0.0;
            if mirrored || primitive.material().double_sided() {
                let corners = &mut collector.mesh.levels[0];
                let end = corners.len();
                corners.extend_from_within(first..);
                corners[end..].reverse();
            }
        }
    }
    Ok(collector.mesh)
}

struct MeshCollector<'a> {
    source: &'a Source<'a>,
    mesh: Mesh,
    /// The file's index of each of the mesh's textures.
    images: Vec<usize>,
}

impl MeshCollector<'_> {
    fn add(&mut self, primitive: &Primitive, bone: BoneId, skin: Option<&[BoneId]>) -> Result<()> {
        let positions = self.attribute(primitive, Semantic::Positions)?;
        let positions: Vec<Vec3> = positions.into_iter().map(vector).collect();
        let corners = self.corners(primitive, positions.len())?;
        let first = self.mesh.vertices.len();
        if (first + positions.len()).max(self.mesh.levels[0].len() + corners.len()) > MAX_ELEMENTS {
            return Err(format!("the model has more than {MAX_ELEMENTS} vertices or indices"));
        }
        let mut normals = smooth_normals(&positions, &corners);
        for (normal, given) in normals.iter_mut().zip(self.attribute(primitive, Semantic::Normals)?)
        {
            *normal = vector(given);
        }
        let material = primitive.material();
        let (paint, finish) = self.material(&material)?;
        let texture = material.pbr_metallic_roughness().base_color_texture();
        let uv_set = texture.map_or(0, |texture| texture.tex_coord());
        let uvs = self.attribute(primitive, Semantic::TexCoords(uv_set))?;
        let colors = self.attribute(primitive, Semantic::Colors(0))?;
        let joints = self.attribute::<4>(primitive, Semantic::Joints(0))?;
        let weights = self.attribute(primitive, Semantic::Weights(0))?;

        for (index, (position, normal)) in positions.into_iter().zip(normals).enumerate() {
            let color = paint * colors.get(index).copied().map_or(Vec3::ONE, Vec3::from);
            let mut vertex = Vertex {
                color: Color::from_linear(color),
                uv: uvs.get(index).copied().unwrap_or_default(),
                finish,
                ..Vertex::rigid(position, normal.normalize_or(Vec3::Z), bone.0)
            };
            if let Some(skin) = skin {
                let (joints, weights) = (joints.get(index).zip(weights.get(index)))
                    .ok_or("it has a skin, but no joints or weights")?;
                for (bone, &joint) in vertex.bones.iter_mut().zip(joints) {
                    *bone = skin.get(joint as usize).ok_or("a joint is not in its skin")?.0;
                }
                let weights = Vec4::from_array(*weights);
                let shares = (weights * 255.0 / weights.element_sum()).round();
                vertex.weights = shares.to_array().map(|share| share as u8);
            }
            self.mesh.vertices.push(vertex);
        }
        self.mesh.levels[0].extend(corners.iter().map(|&corner| (first + corner) as u32));
        Ok(())
    }

    /// Reads an attribute's values. The list is empty if the primitive lacks it.
    fn attribute<const N: usize>(&self, of: &Primitive, name: Semantic) -> Result<Vec<[f32; N]>> {
        of.get(&name).map_or(Ok(Vec::new()), |accessor| self.source.numbers(&accessor))
    }

    /// Three indices for each triangle.
    fn corners(&self, primitive: &Primitive, vertices: usize) -> Result<Vec<usize>> {
        let indices: Vec<usize> = match primitive.indices() {
            Some(list) => self.source.numbers(&list)?.iter().map(|&[n]| n as usize).collect(),
            None => (0..vertices).collect(),
        };
        if indices.iter().any(|&index| index >= vertices) {
            return Err("an index is past the last vertex".into());
        }
        let steps = 0..indices.len().saturating_sub(2);
        let triangles: Vec<[usize; 3]> = match primitive.mode() {
            Mode::Triangles => steps.step_by(3).map(|n| [n, n + 1, n + 2]).collect(),
            Mode::TriangleStrip => steps.map(|n| [n, n + 1 + n % 2, n + 2 - n % 2]).collect(),
            Mode::TriangleFan => steps.map(|n| [0, n + 1, n + 2]).collect(),
            _ => Vec::new(),
        };
        Ok(triangles.into_iter().flatten().map(|n| indices[n]).collect())
    }

    fn material(&mut self, material: &Material) -> Result<(Vec3, Finish)> {
        let surface = material.pbr_metallic_roughness();
        let name = material.name().unwrap_or("").to_ascii_lowercase();
        let roles = [
            ("team", Finish::TEAM),
            ("treadl", Finish::LEFT_TREAD),
            ("treadr", Finish::RIGHT_TREAD),
        ];
        let texture =
            surface.base_color_texture().map(|info| self.texture(&info.texture().source()));
        let emission = Vec3::from(material.emissive_factor()).max_element();
        let finish = Finish {
            gloss: (255.0 * (1.0 - surface.roughness_factor())) as u8,
            glow: if material.emissive_texture().is_some() { 0 } else { (80.0 * emission) as u8 },
            role: roles.iter().find(|role| name.starts_with(role.0)).map_or(0, |role| role.1),
            texture: texture.transpose()?.unwrap_or(0),
        };
        Ok((Vec4::from(surface.base_color_factor()).truncate(), finish))
    }

    fn texture(&mut self, image: &gltf::Image) -> Result<u8> {
        if let Some(known) = self.images.iter().position(|&index| index == image.index()) {
            return Ok(known as u8 + 1);
        }
        if self.images.len() == MAX_TEXTURES {
            return Err(format!("the model has more than {MAX_TEXTURES} textures"));
        }
        let texture = pictures::read(self.source, image);
        self.mesh.textures.push(texture.map_err(|why| format!("image {}: {why}", image.index()))?);
        self.images.push(image.index());
        Ok(self.images.len() as u8)
    }
}

fn smooth_normals(positions: &[Vec3], corners: &[usize]) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; positions.len()];
    for triangle in corners.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| positions[triangle[corner]]);
        triangle.iter().for_each(|&corner| normals[corner] += (b - a).cross(c - a));
    }
    normals
}
