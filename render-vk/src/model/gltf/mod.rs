//! Reads glTF 2.0 files.
//!
//! glTF has y up and its models face +z. Everything is turned into our axes as it is read, bones'
//! own axes too, so a turret that turns about y in the file turns about z here.

mod accessors;
mod clips;
mod document;
mod materials;
mod nodes;
mod pictures;
mod source;
mod surfaces;
mod vertices;

use std::path::Path;

use glam::{Quat, Vec3};

use super::{Kind, ModelData, points_at_rest};
use nodes::Nodes;
use source::Source;

/// The most vertices or indices in a model, and the most elements in an accessor.
const MAX_ELEMENTS: usize = 1 << 22;

/// Why a file is refused, without its path.
type Result<T> = std::result::Result<T, String>;

pub(super) fn read(path: &Path) -> Result<ModelData> {
    let source = Source::open(path)?;
    let mut nodes = Nodes::read(&source)?;
    let mut mesh = surfaces::read(&source, &mut nodes)?;
    mesh.simplify(&points_at_rest(&nodes.skeleton, &mesh));
    nodes.skeleton.clips = clips::read(&source, &nodes)?;
    let mut art = ModelData::new(nodes.skeleton, mesh, Kind::Tank);
    art.warnings = source.into_warnings();
    if art.radius.is_finite() { Ok(art) } else { Err("a position is not finite".into()) }
}

fn vector([x, y, z]: [f32; 3]) -> Vec3 {
    Vec3::new(z, x, y)
}

fn rotation([x, y, z, w]: [f32; 4]) -> Quat {
    Quat::from_vec4(vector([x, y, z]).extend(w).normalize_or(glam::Vec4::W))
}
