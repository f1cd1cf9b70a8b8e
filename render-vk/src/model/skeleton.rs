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
}

/// A bone's placement at one step of a clip.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    pub placement: Placement,
    /// For the translation, rotation and scale: 0 if it glides to the next key. Otherwise it jumps
    /// there, at a time from 1 for this key's to 255 for the next one's.
    pub jumps: [u8; 3],
}

impl Key {
    pub(crate) fn gliding(placement: Placement) -> Self {
        Self { placement, jumps: [0; 3] }
    }

    /// The entry of [`jumps`](Self::jumps) for a share of the way to the next key.
    pub(crate) fn jump_at(share: f32) -> u8 {
        (254.0 * share + 1.01) as u8
    }

    /// The twin of `play` in `cull.wgsl`.
    fn towards(self, next: Placement, share: f32) -> Placement {
        let has_jumped = |jump| f32::from(u8::from(Self::jump_at(share) >= jump));
        let shares = self.jumps.map(|jump| if jump == 0 { share } else { has_jumped(jump) });
        Placement {
            translation: self.placement.translation.lerp(next.translation, shares[0]),
            rotation: self.placement.rotation.lerp(next.rotation, shares[1]),
            scale: self.placement.scale.lerp(next.scale, shares[2]),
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
    /// Two or more steps, each with a key for every bone.
    pub keys: Vec<Key>,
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
        Some(keys[first].towards(keys[first + bones].placement, at - step as f32))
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

    /// The transform from the space of the vertices that follow a bone to the model's, at rest.
    pub(crate) fn at_rest(&self, bone: u8) -> Affine3A {
        self.locate(BoneId(bone), |_, rest| rest) * self.bones[usize::from(bone)].bind
    }

    fn get(&self, clip: ClipId) -> Option<&Clip> {
        self.clips.get(usize::from(clip.0).checked_sub(1)?)
    }
}
