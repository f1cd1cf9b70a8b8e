//! Bones and the clips that move them.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Quat, Vec3};

/// A bone of one model, and of its differently rigged copies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct BoneId(pub(crate) u8);

/// An animation clip of one model, and of its differently rigged copies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct ClipId(u16);

impl ClipId {
    /// The clip that leaves every bone at rest.
    pub const REST: Self = Self(0);
}

/// Where a bone is in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Placement {
    pub(crate) const IDENTITY: Self =
        Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    pub(crate) fn matrix(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    pub(crate) fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            translation: self.translation.lerp(other.translation, share),
            rotation: self.rotation.lerp(other.rotation, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bone {
    pub name: String,
    pub parent: Option<BoneId>,
    pub rest: Placement,
    /// The transform from the space of the vertices that follow this bone to its own.
    pub bind: Affine3A,
    /// Whether vertices rely on `bind` as it is.
    pub carries_mesh: bool,
}

impl Bone {
    pub(crate) fn new(name: &str, parent: Option<BoneId>, rest: Placement) -> Self {
        Self { name: name.to_owned(), parent, rest, bind: Affine3A::IDENTITY, carries_mesh: false }
    }
}

/// An animation sampled at even steps, so that playing it needs no search.
#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub name: String,
    pub duration: f32,
    /// Two or more steps, each with a placement for every bone.
    pub keys: Vec<Placement>,
}

/// Parents come before their children.
#[derive(Clone, Debug, Default)]
pub(crate) struct Skeleton {
    pub bones: Vec<Bone>,
    pub clips: Vec<Clip>,
}

impl Skeleton {
    pub(crate) fn bone(&self, name: &str) -> Option<BoneId> {
        let index = self.bones.iter().position(|bone| bone.name.eq_ignore_ascii_case(name))?;
        Some(BoneId(index as u8))
    }

    pub(crate) fn clip(&self, name: &str) -> Option<ClipId> {
        let index = self.clips.iter().position(|clip| clip.name.eq_ignore_ascii_case(name))?;
        Some(ClipId(index as u16 + 1))
    }

    pub(crate) fn duration(&self, clip: ClipId) -> f32 {
        self.get(clip).map_or(0.0, |clip| clip.duration)
    }

    pub(crate) fn sample(&self, clip: ClipId, progress: f32, bone: BoneId) -> Option<Placement> {
        let (keys, bones) = (&self.get(clip)?.keys, self.bones.len());
        let spans = keys.len().checked_div(bones)? - 1;
        let at = progress.clamp(0.0, 1.0) * spans as f32;
        let step = (at as usize).min(spans - 1);
        let first = step * bones + usize::from(bone.0);
        Some(keys[first].lerp(keys[first + bones], at - step as f32))
    }

    /// The transform from a bone's space to the model's, with each bone put where `place` says.
    pub(crate) fn locate(
        &self,
        bone: BoneId,
        place: impl Fn(BoneId, Placement) -> Placement,
    ) -> Affine3A {
        let (mut matrix, mut next) = (Affine3A::IDENTITY, Some(bone));
        while let Some((id, bone)) =
            next.and_then(|id| Some((id, self.bones.get(usize::from(id.0))?)))
        {
            matrix = place(id, bone.rest).matrix() * matrix;
            next = bone.parent;
        }
        matrix
    }

    fn get(&self, clip: ClipId) -> Option<&Clip> {
        self.clips.get(usize::from(clip.0).checked_sub(1)?)
    }
}
