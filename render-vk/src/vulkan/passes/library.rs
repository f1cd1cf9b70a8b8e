//! The GPU's copy of a model library. Like the original it only grows, so each model is sent once.

use std::collections::HashMap;
use std::sync::Arc;

use bytemuck::Pod;

use super::records;
use super::textures::Textures;
use crate::model::mesh::Vertex;
use crate::model::{BoneId, Model, ModelData, ModelId, Models};
use crate::vulkan::Result;
use crate::vulkan::gpu::{Buffer, Commands, Memory, Span};

/// An array on the GPU that can be appended to.
struct Table<T> {
    buffer: Buffer,
    sent: usize,
    unsent: Vec<T>,
}

impl<T: Pod> Table<T> {
    fn new(commands: &Commands) -> Result<Self> {
        Ok(Self {
            buffer: Buffer::new(commands.gpu(), Memory::Device, 0)?,
            sent: 0,
            unsent: Vec::new(),
        })
    }

    fn len(&self) -> u32 {
        (self.sent + self.unsent.len()) as u32
    }

    /// Gives the index of the first.
    fn append(&mut self, records: impl IntoIterator<Item = T>) -> u32 {
        let first = self.len();
        self.unsent.extend(records);
        first
    }

    fn send(&mut self, commands: &mut Commands) -> Result<()> {
        let [old, all] =
            [self.sent, self.len() as usize].map(|count| (count * size_of::<T>()) as u64);
        if all > self.buffer.size {
            let larger = Buffer::new(commands.gpu(), Memory::Device, all.next_power_of_two())?;
            commands.copy(self.buffer.all().take(old), larger.all());
            commands.retire(std::mem::replace(&mut self.buffer, larger));
        }
        self.sent += self.unsent.len();
        let new = commands.stage(&std::mem::take(&mut self.unsent))?;
        commands.copy(new, self.buffer.all().take(all).skip(old));
        Ok(())
    }
}

pub(super) struct Library {
    pub textures: Textures,
    pub most_bones: u64,
    /// The art of [`ModelId::NOTHING`], which no two libraries share.
    identity: Arc<ModelData>,
    /// The record that a model's rigged copies start from, by the address of their shared data.
    arts: HashMap<usize, records::Model>,
    vertices: Table<Vertex>,
    indices: Table<u32>,
    models: Table<records::Model>,
    meshes: Table<records::Mesh>,
    bones: Table<records::Bone>,
    clips: Table<records::Clip>,
    keys: Table<records::Placement>,
}

impl Library {
    pub(super) fn new(commands: &mut Commands, models: &Models) -> Result<Self> {
        Ok(Self {
            textures: Textures::new(commands)?,
            most_bones: 0,
            identity: models[ModelId::NOTHING].art.clone(),
            arts: HashMap::new(),
            vertices: Table::new(commands)?,
            indices: Table::new(commands)?,
            models: Table::new(commands)?,
            meshes: Table::new(commands)?,
            bones: Table::new(commands)?,
            clips: Table::new(commands)?,
            keys: Table::new(commands)?,
        })
    }

    pub(super) fn is_of(&self, models: &Models) -> bool {
        Arc::ptr_eq(&self.identity, &models[ModelId::NOTHING].art)
    }

    pub(super) fn model_count(&self) -> u32 {
        self.models.len()
    }

    pub(super) fn mesh_count(&self) -> u32 {
        self.meshes.len()
    }

    pub(super) fn tables(&self) -> [Span; 5] {
        let Self { models, meshes, bones, clips, keys, .. } = self;
        [&models.buffer, &meshes.buffer, &bones.buffer, &clips.buffer, &keys.buffer]
            .map(Buffer::all)
    }

    pub(super) fn bind_meshes<'a, 'b>(
        &self,
        commands: &'a mut Commands<'b>,
    ) -> &'a mut Commands<'b> {
        commands.vertices(self.vertices.buffer.all()).indices(self.indices.buffer.all())
    }

    /// Sends the models that were added since the last frame.
    pub(super) fn catch_up(&mut self, commands: &mut Commands, models: &Models) -> Result<()> {
        let new = &models.all()[self.models.sent..];
        if new.is_empty() {
            return Ok(());
        }
        new.iter().for_each(|model| self.add(model));
        self.vertices.send(commands)?;
        self.indices.send(commands)?;
        self.models.send(commands)?;
        self.meshes.send(commands)?;
        self.bones.send(commands)?;
        self.clips.send(commands)?;
        self.keys.send(commands)?;
        self.textures.send(commands)
    }

    fn add(&mut self, model: &Model) {
        let address = Arc::as_ptr(&model.art).addr();
        let shared = self.arts.get(&address).copied().unwrap_or_else(|| self.add_data(&model.art));
        self.arts.insert(address, shared);
        let bones = model.art.skeleton.bones.iter().zip((0..=u8::MAX).map(BoneId));
        let first_bone =
            self.bones.append(bones.map(|(bone, id)| records::bone(bone, model.rig().control(id))));
        self.models.append([records::Model { first_bone, ..shared }]);
    }

    fn add_data(&mut self, art: &Arc<ModelData>) -> records::Model {
        let ModelData { skeleton, mesh, .. } = &**art;
        self.most_bones = self.most_bones.max(skeleton.bones.len() as u64);
        let clips = skeleton.clips.iter().map(|clip| records::Clip {
            first_key: self.keys.append(clip.keys.iter().map(records::placement)),
            spans: (clip.keys.len() / skeleton.bones.len().max(1)).saturating_sub(1) as u32,
        });
        records::Model {
            first_clip: self.clips.append(clips),
            clips: skeleton.clips.len() as u32,
            mesh: self.meshes.append([records::Mesh {
                first_index: mesh
                    .levels
                    .each_ref()
                    .map(|level| self.indices.append(level.iter().copied())),
                indices: mesh.levels.each_ref().map(|level| level.len() as u32),
                first_vertex: self.vertices.append(mesh.vertices.iter().copied()),
            }]),
            first_bone: 0,
            bones: skeleton.bones.len() as u32,
            first_texture: self.textures.append(art),
            radius: art.radius,
            icon: records::icon(art.kind),
            footprint: art.footprint.into(),
        }
    }
}
