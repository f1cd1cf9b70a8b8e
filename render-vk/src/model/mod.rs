//! Meshes with bones and animation clips, and the library that names them.
//!
//! Names of models, bones and clips match whatever their case. Looking one up is for load time: a
//! frame needs only the ids.

mod gltf;
pub(crate) mod instance;
mod library;
pub(crate) mod material;
pub(crate) mod mesh;
pub(crate) mod rig;
mod shapes;
pub(crate) mod skeleton;
mod stand_in;

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

pub use library::{ModelError, ModelId, Models};
pub use rig::{Motion, Rig};
pub use skeleton::{BoneId, ClipId};
pub use stand_in::{Kind, StandIn};

use instance::Instance;
use mesh::Mesh;
use skeleton::Skeleton;

/// A mesh, its bones and clips, and the [`Rig`] by which an instance poses them.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) art: Arc<ModelData>,
    rig: Rig,
}

/// What the differently rigged copies of a model share.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "vulkan"), allow(dead_code))]
pub(crate) struct ModelData {
    pub skeleton: Skeleton,
    pub mesh: Mesh,
    pub radius: f32,
    /// Half the length and width of what stands on the ground.
    pub footprint: Vec2,
    /// Picks its icon.
    pub kind: Option<Kind>,
    /// What its file has that is not drawn.
    pub warnings: Vec<String>,
}

impl ModelData {
    fn new(skeleton: Skeleton, mesh: Mesh, kind: Kind) -> Self {
        let points = points_at_rest(&skeleton, &mesh).into_iter();
        let reaches = points.clone().map(|point| point.length());
        let radius = reaches.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0);
        let low = points.filter(|point| point.z < 0.15 * radius);
        let footprint = low.map(|point| point.truncate().abs()).fold(Vec2::ZERO, Vec2::max);
        Self { skeleton, mesh, radius, footprint, kind: Some(kind), warnings: Vec::new() }
    }
}

/// Where each vertex is in the model's space, going by the bone that it follows most.
fn points_at_rest(skeleton: &Skeleton, mesh: &Mesh) -> Vec<Vec3> {
    let bones = (0..=u8::MAX).take(skeleton.bones.len());
    let at_rest: Vec<_> = bones.map(|bone| skeleton.at_rest(bone)).collect();
    let points = mesh.vertices.iter().map(|vertex| {
        at_rest[usize::from(vertex.bones[0])].transform_point3(vertex.position.into())
    });
    points.collect()
}

impl Model {
    /// The bone with a name.
    pub fn bone(&self, name: &str) -> Option<BoneId> {
        self.art.skeleton.bone(name)
    }

    /// The bones `name01`, `name02` and so on, or else the one called just `name`.
    pub fn numbered_bones(&self, name: &str) -> Vec<BoneId> {
        let numbered: Vec<_> =
            (1..100).map_while(|n| self.bone(&format!("{name}{n:02}"))).collect();
        if numbered.is_empty() { self.bone(name).into_iter().collect() } else { numbered }
    }

    /// The transform from a bone's space to the model's, at rest.
    pub fn rest(&self, bone: BoneId) -> Affine3A {
        self.art.skeleton.locate(bone, |_, rest| rest)
    }

    /// The transform from a bone's space to the world, as the GPU poses it but for [`Rig::spin`].
    ///
    /// This walks up the bone's parents, so ask when something happens there, such as a shot, and
    /// not for every unit in every frame.
    pub fn posed(&self, bone: BoneId, instance: &Instance) -> Affine3A {
        let skeleton = &self.art.skeleton;
        let in_model = skeleton.locate(bone, |bone, rest| {
            let animated = skeleton.sample(instance.clip, instance.progress, bone).unwrap_or(rest);
            self.rig.apply(bone, animated, &instance.pose)
        });
        instance.transform() * in_model
    }

    /// The clip with a name.
    pub fn clip(&self, name: &str) -> Option<ClipId> {
        self.art.skeleton.clip(name)
    }

    /// How many seconds a clip lasts at its own speed. [`ClipId::REST`] lasts 0.
    pub fn duration(&self, clip: ClipId) -> f32 {
        self.art.skeleton.duration(clip)
    }

    /// The radius of a sphere around the origin that holds the model at rest.
    pub fn radius(&self) -> f32 {
        self.art.radius
    }

    /// What its file has that is ignored or only approximated, in a sentence each.
    pub fn warnings(&self) -> &[String] {
        &self.art.warnings
    }

    /// How an instance poses it. Change a copy and give that to [`Models::rigged`].
    pub fn rig(&self) -> &Rig {
        &self.rig
    }
}
