//! The GPU's copy of a model library. Like the original it only grows, so each model is sent once.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::Pod;

use super::materials::{Materials, PartsInUse};
use super::records;
use crate::frame::Instance;
use crate::model::material::Alpha;
use crate::model::mesh::{Mesh, Vertex};
use crate::model::{BoneId, Model, ModelData, ModelId, Models};
use crate::vulkan::gpu::{Buffer, Commands, Memory, Span};
use crate::vulkan::{RenderError, Result};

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

    /// Sends a table that a shader indexes, and so must be able to reach all of.
    fn send_as_storage(&mut self, commands: &mut Commands) -> Result<()> {
        let most = commands.gpu().limits.max_storage_buffer_range as usize / size_of::<T>();
        if self.len() as usize > most { Err(RenderError::OutOfMemory) } else { self.send(commands) }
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
        let new = commands.stage_once(&std::mem::take(&mut self.unsent))?;
        commands.copy(new, self.buffer.all().take(all).skip(old));
        Ok(())
    }
}

pub(super) struct Library {
    pub materials: Materials,
    pub most_bones: u64,
    /// The art of [`ModelId::NOTHING`], which no two libraries share.
    identity: Arc<ModelData>,
    /// The record that a model's rigged copies start from, and the numbers of their parts, by the
    /// address of their shared data.
    arts: HashMap<usize, (records::Model, Range<usize>)>,
    /// The numbers of each model's parts.
    parts_of_models: Vec<Range<usize>>,
    vertices: Table<Vertex>,
    indices: Table<u32>,
    models: Table<records::Model>,
    meshes: Table<records::Mesh>,
    bones: Table<records::Bone>,
    clips: Table<records::Clip>,
    keys: Table<records::Key>,
    parts: Table<records::Triangles>,
}

impl Library {
    pub(super) fn new(commands: &mut Commands, models: &Models) -> Result<Self> {
        Ok(Self {
            materials: Materials::new(commands)?,
            most_bones: 0,
            identity: models[ModelId::NOTHING].art.clone(),
            arts: HashMap::new(),
            parts_of_models: Vec::new(),
            vertices: Table::new(commands)?,
            indices: Table::new(commands)?,
            models: Table::new(commands)?,
            meshes: Table::new(commands)?,
            bones: Table::new(commands)?,
            clips: Table::new(commands)?,
            keys: Table::new(commands)?,
            parts: Table::new(commands)?,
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

    pub(super) fn part_count(&self) -> u32 {
        self.parts.len()
    }

    pub(super) fn tables(&self) -> [Span; 6] {
        let Self { models, meshes, bones, clips, keys, parts, .. } = self;
        [&models.buffer, &meshes.buffer, &bones.buffer, &clips.buffer, &keys.buffer, &parts.buffer]
            .map(Buffer::all)
    }

    /// The parts of the models that some instances have, in order.
    pub(super) fn parts_in_use(&self, instances: &[Instance]) -> PartsInUse {
        if self.materials.is_empty() {
            return PartsInUse::default();
        }
        let mut uses = vec![[false; 2]; self.parts_of_models.len()];
        for instance in instances {
            if let Some(uses) = uses.get_mut(instance.model.index()) {
                uses[usize::from(instance.tint.0[3] != u8::MAX)] = true;
            }
        }
        let [solid, faded] = [0, 1].map(|way| {
            let models = self.parts_of_models.iter().zip(&uses).filter(|(_, uses)| uses[way]);
            let mut parts: Vec<_> = models.flat_map(|(parts, _)| parts.clone()).collect();
            // Rigged copies of a model share its parts.
            parts.sort_unstable();
            parts.dedup();
            parts
        });
        PartsInUse { solid, faded }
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
        new.iter().try_for_each(|model| self.add(commands, model))?;
        self.vertices.send(commands)?;
        self.indices.send(commands)?;
        self.models.send_as_storage(commands)?;
        self.meshes.send_as_storage(commands)?;
        self.bones.send_as_storage(commands)?;
        self.clips.send_as_storage(commands)?;
        self.keys.send_as_storage(commands)?;
        self.parts.send_as_storage(commands)
    }

    fn add(&mut self, commands: &mut Commands, model: &Model) -> Result<()> {
        let address = Arc::as_ptr(&model.art).addr();
        if !self.arts.contains_key(&address) {
            let shared =
                (self.add_data(&model.art), self.materials.add(commands, &model.art.mesh)?);
            self.arts.insert(address, shared);
        }
        let (shared, parts) = self.arts[&address].clone();
        self.parts_of_models.push(parts);
        let bones = model.art.skeleton.bones.iter().zip((0..=u8::MAX).map(BoneId));
        let first_bone =
            self.bones.append(bones.map(|(bone, id)| records::bone(bone, model.rig().control(id))));
        self.models.append([records::Model { first_bone, ..shared }]);
        Ok(())
    }

    fn add_data(&mut self, art: &Arc<ModelData>) -> records::Model {
        let ModelData { skeleton, mesh, .. } = &**art;
        self.most_bones = self.most_bones.max(skeleton.bones.len() as u64);
        let clips = skeleton.clips.iter().map(|clip| records::Clip {
            first_key: self.keys.append(clip.keys.iter().map(records::key)),
            spans: (clip.keys.len() / skeleton.bones.len().max(1)).saturating_sub(1) as u32,
        });
        records::Model {
            first_clip: self.clips.append(clips),
            clips: skeleton.clips.len() as u32,
            mesh: self.add_mesh(mesh),
            first_bone: 0,
            bones: skeleton.bones.len() as u32,
            radius: art.radius,
            footprint: art.footprint.into(),
            icon: records::icon(art.kind),
            padding: 0,
        }
    }

    fn add_mesh(&mut self, mesh: &Mesh) -> u32 {
        let firsts = mesh.levels.each_ref().map(|level| self.indices.append(level.iter().copied()));
        let triangles = |runs: &[Range<usize>; 2]| records::Triangles {
            first_index: [0, 1].map(|level| firsts[level] + runs[level].start as u32),
            indices: runs.each_ref().map(|run| run.len() as u32),
        };
        let holed = mesh.parts.iter().find(|part| part.material.alpha != Alpha::Opaque);
        let opaque = [0, 1].map(|level| {
            0..holed.map_or(mesh.levels[level].len(), |part| part.levels[level].start)
        });
        self.meshes.append([records::Mesh {
            opaque: triangles(&opaque),
            first_vertex: self.vertices.append(mesh.vertices.iter().copied()),
            first_part: self.parts.append(mesh.parts.iter().map(|part| triangles(&part.levels))),
            parts: mesh.parts.len() as u32,
        }])
    }
}
