//! Gathers every primitive of a scene into one mesh, with a part for each material.

use gltf::Primitive;
use gltf::mesh::Mode;

use super::materials::MaterialReader;
use super::vertices::VertexReader;
use super::{MAX_ELEMENTS, Nodes, Result, Source};
use crate::model::material::{Alpha, Material};
use crate::model::mesh::{Mesh, Part, Vertex};
use crate::model::skeleton::Skeleton;

const MAX_MATERIALS: usize = 256;

/// The triangles that have one material, so far.
struct Group {
    /// The file's index of the material. The default one has none.
    index: Option<usize>,
    material: Material,
    uv_sets: Vec<u32>,
    corners: Vec<u32>,
}

pub(super) fn read(source: &Source, nodes: &mut Nodes) -> Result<Mesh> {
    let (mut materials, mut groups) = (MaterialReader::new(source), Vec::new());
    let (mut vertices, mut corner_count) = (Vec::new(), 0);
    for node in source.document.nodes() {
        let (Some(mesh), Some(bone)) = (node.mesh(), nodes.bone(&node)) else { continue };
        let joints = node.skin().map(|skin| nodes.joints(source, &skin)).transpose()?;
        let morph_weights = node.weights().or(mesh.weights()).unwrap_or_default();
        let mut add = |primitive: &Primitive| {
            if primitive.morph_targets().len() > 0 {
                source.warn("morph targets keep their default weights, and are not animated");
            }
            let Group { uv_sets, corners, .. } = group(&mut groups, &mut materials, primitive)?;
            let skin = joints.as_deref();
            let reader = VertexReader { source, primitive, bone, skin, morph_weights, uv_sets };
            let (first, new) = (vertices.len(), reader.read()?);
            let triangles = triangles(source, primitive, new.len())?;
            corner_count += 3 * triangles.len();
            if (first + new.len()).max(corner_count) > MAX_ELEMENTS {
                return Err(format!("the model has more than {MAX_ELEMENTS} vertices or indices"));
            }
            let is_mirrored = new.first().is_some_and(|it| is_mirrored(&nodes.skeleton, it));
            for [a, b, c] in triangles {
                let triangle = if is_mirrored { [a, c, b] } else { [a, b, c] };
                corners.extend(triangle.map(|corner| (first + corner) as u32));
            }
            vertices.extend(new);
            Ok(())
        };
        for primitive in mesh.primitives() {
            add(&primitive).map_err(|cause| format!("mesh {}: {cause}", mesh.index()))?;
        }
    }

    let mut mesh = Mesh { vertices, textures: materials.textures, ..Mesh::default() };
    groups.sort_by_key(|group| group.material.alpha != Alpha::Opaque);
    for Group { material, corners, .. } in groups {
        let start = mesh.levels[0].len();
        mesh.levels[0].extend(corners);
        mesh.parts.push(Part { material, levels: [start..mesh.levels[0].len(), 0..0] });
    }
    Ok(mesh)
}

/// The group of a primitive's material, which is read if it is new.
fn group<'a>(
    groups: &'a mut Vec<Group>,
    materials: &mut MaterialReader,
    primitive: &Primitive,
) -> Result<&'a mut Group> {
    let index = primitive.material().index();
    let place = groups.iter().position(|group| group.index == index).unwrap_or(groups.len());
    if place == MAX_MATERIALS {
        return Err(format!("the model has more than {MAX_MATERIALS} materials"));
    }
    if place == groups.len() {
        let (material, uv_sets) = materials.read(&primitive.material())?;
        groups.push(Group { index, material, uv_sets, corners: Vec::new() });
    }
    Ok(&mut groups[place])
}

/// A mirror turns the order of a triangle's corners around, and so would show its back.
fn is_mirrored(skeleton: &Skeleton, vertex: &Vertex) -> bool {
    skeleton.at_rest(vertex.bones[0]).matrix3.determinant() < 0.0
}

fn triangles(source: &Source, primitive: &Primitive, vertices: usize) -> Result<Vec<[usize; 3]>> {
    let indices: Vec<usize> = match primitive.indices() {
        Some(list) => source.numbers(&list)?.iter().map(|&[n]| n as usize).collect(),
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
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => {
            source.warn("points and lines are not drawn");
            Vec::new()
        }
    };
    Ok(triangles.into_iter().map(|triangle| triangle.map(|n| indices[n])).collect())
}
