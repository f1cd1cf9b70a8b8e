//! Meshes with bones and animation clips, and the library that names them.
//!
//! Names of models, bones and clips match whatever their case. Looking one up is for load time: a
//! frame needs only the ids.

mod library;
mod rig;
mod skeleton;
mod stand_in;

use std::sync::Arc;

use glam::Affine3A;

pub use library::{ModelError, ModelId, Models};
pub use rig::{Motion, Rig};
pub use skeleton::{BoneId, ClipId};
pub use stand_in::{Kind, StandIn};

use crate::frame::Instance;
use skeleton::Skeleton;

/// A mesh, its bones and clips, and the [`Rig`] by which an instance poses them.
#[derive(Clone, Debug)]
pub struct Model {
    art: Arc<Art>,
    rig: Rig,
}

/// What the differently rigged copies of a model share.
#[derive(Debug, Default)]
struct Art {
    skeleton: Skeleton,
    radius: f32,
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

    /// From a bone's space to the model's, at rest.
    pub fn rest(&self, bone: BoneId) -> Affine3A {
        self.art.skeleton.locate(bone, |_, rest| rest)
    }

    /// From a bone's space to the world, as the GPU poses it but for [`Rig::spin`].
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

    /// How an instance poses it. Change a copy and give that to [`Models::rigged`].
    pub fn rig(&self) -> &Rig {
        &self.rig
    }
}
