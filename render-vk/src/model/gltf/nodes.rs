//! Turns a scene's nodes into bones.

use glam::{Affine3A, Mat4, Vec4};
use gltf::{Node, Skin};

use super::{Result, Source, rotation, vector};
use crate::model::skeleton::{Bone, BoneId, Placement, Skeleton};

pub(super) struct Nodes {
    pub skeleton: Skeleton,
    /// The bone of each node that is in the scene.
    bones: Vec<Option<BoneId>>,
}

impl Nodes {
    pub(super) fn read(source: &Source) -> Result<Self> {
        let document = &source.document;
        let scene = document.default_scene().or_else(|| document.scenes().next());
        let bones = vec![None; document.nodes().len()];
        let mut nodes = Self { skeleton: Skeleton::default(), bones };
        let scene = scene.ok_or("the file has no scene")?;
        for root in scene.nodes() {
            nodes.add_tree(&root, None)?;
        }
        if document.nodes().any(|node| node.mesh().is_some() && nodes.bone(&node).is_none()) {
            source.warn(format!("meshes outside scene {} are not drawn", scene.index()));
        }
        if document.cameras().len() > 0 {
            source.warn("cameras are ignored");
        }
        Ok(nodes)
    }

    pub(super) fn bone(&self, node: &Node) -> Option<BoneId> {
        self.bones[node.index()]
    }

    /// For each joint of a skin, a bone that has its inverse bind matrix.
    pub(super) fn joints(&mut self, source: &Source, skin: &Skin) -> Result<Vec<BoneId>> {
        let matrices = skin.inverse_bind_matrices().map(|accessor| source.numbers(&accessor));
        let mut matrices = matrices.transpose()?.unwrap_or_default().into_iter().map(matrix);
        let joints = skin.joints().map(|joint| {
            let bone = self.bone(&joint).ok_or("a skin has a joint outside the scene")?;
            self.bound(bone, matrices.next().unwrap_or_default())
        });
        joints.collect()
    }

    /// A bone that moves as `bone` does and has a bind matrix. That is `bone` itself, unless a mesh
    /// or another skin needs it to have a different one.
    fn bound(&mut self, bone: BoneId, bind: Affine3A) -> Result<BoneId> {
        let own = &mut self.skeleton.bones[usize::from(bone.0)];
        if !own.carries_mesh || own.bind == bind {
            (own.bind, own.carries_mesh) = (bind, true);
            return Ok(bone);
        }
        let twin = self.push(Bone::new("", Some(bone), Placement::IDENTITY))?;
        self.bound(twin, bind)
    }

    fn add_tree(&mut self, node: &Node, parent: Option<BoneId>) -> Result<()> {
        if self.bone(node).is_some() {
            return Err(format!("node {} has two parents, or is its own ancestor", node.index()));
        }
        let (translation, turn, scale) = node.transform().decomposed();
        let rest = Placement {
            translation: vector(translation),
            rotation: rotation(turn),
            scale: vector(scale),
        };
        let carries_mesh = node.mesh().is_some() && node.skin().is_none();
        let bone = Bone { carries_mesh, ..Bone::new(node.name().unwrap_or(""), parent, rest) };
        let bone = Some(self.push(bone)?);
        self.bones[node.index()] = bone;
        node.children().try_for_each(|child| self.add_tree(&child, bone))
    }

    fn push(&mut self, bone: Bone) -> Result<BoneId> {
        let index = u8::try_from(self.skeleton.bones.len());
        self.skeleton.bones.push(bone);
        index.map(BoneId).map_err(|_| "the scene has more than 256 nodes".into())
    }
}

fn matrix(columns: [f32; 16]) -> Affine3A {
    let to_ours = Mat4::from_cols(Vec4::Y, Vec4::Z, Vec4::X, Vec4::W);
    Affine3A::from_mat4(to_ours * Mat4::from_cols_array(&columns) * to_ours.transpose())
}
