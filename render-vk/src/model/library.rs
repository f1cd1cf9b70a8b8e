//! The models that frames may use.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use phalanx_content::is_hidden;
use walkdir::{DirEntry, WalkDir};

use super::{Model, ModelData, Rig, StandIn, gltf, shapes};

/// A model in one [`Models`] library.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct ModelId(u16);

impl ModelId {
    /// A model with no mesh, bones or icon, which every library has.
    pub const NOTHING: Self = Self(0);

    #[cfg(feature = "vulkan")]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// Why a model's file was refused.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct ModelError {
    /// The file that was refused.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

/// A library of models, each built or read when it is first asked for.
///
/// It only grows, so ids stay valid and the renderer uploads just what is new. Once it holds
/// 65,536 models, further ones are [`ModelId::NOTHING`].
///
/// # Example
///
/// ```
/// use phalanx_render_vk::model::Models;
///
/// let mut models = Models::new();
/// let tank = models.named("MeridianTank")?.unwrap();
/// assert!(models[tank].radius() > 10.0);
/// assert_eq!(models.named("NoSuchModel")?, None);
/// # Ok::<(), phalanx_render_vk::model::ModelError>(())
/// ```
#[derive(Debug)]
pub struct Models {
    models: Vec<Model>,
    names: HashMap<String, ModelId>,
    stand_ins: Vec<(StandIn, ModelId)>,
    /// The stretched copies of built-in models, by name and the bits of their size.
    fitted: HashMap<(&'static str, [u32; 3]), ModelId>,
    /// The model files, by their stems in lower case.
    files: HashMap<String, PathBuf>,
}

impl Default for Models {
    fn default() -> Self {
        let nothing = Model { art: Arc::default(), rig: Rig::default() };
        Self {
            models: vec![nothing],
            names: HashMap::new(),
            stand_ins: Vec::new(),
            fitted: HashMap::new(),
            files: HashMap::new(),
        }
    }
}

impl Models {
    /// A library that knows the built-in models.
    pub fn new() -> Self {
        Self::default()
    }

    /// Offers every `.glb` and `.gltf` file in and below a folder, under the file's stem. They
    /// take the place of built-in models and of those in earlier folders.
    pub fn add_folder(&mut self, folder: &Path) {
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        let is_visible = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
        for path in entries.into_iter().filter_entry(is_visible).flatten().map(DirEntry::into_path)
        {
            let lower = |part: Option<&OsStr>| Some(part?.to_str()?.to_ascii_lowercase());
            if let Some("glb" | "gltf") = lower(path.extension()).as_deref()
                && let Some(stem) = lower(path.file_stem())
            {
                self.names.remove(&stem);
                self.files.insert(stem, path);
            }
        }
    }

    /// The names of the models that need no file.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        shapes::names()
    }

    /// The model with a name, or `None` if there is no art for it.
    pub fn named(&mut self, name: &str) -> Result<Option<ModelId>, ModelError> {
        let name = name.to_ascii_lowercase();
        if let Some(&known) = self.names.get(&name) {
            return Ok(Some(known));
        }
        let from_file = self.read(&name)?;
        let Some(art) = from_file.or_else(|| shapes::built_in(&name)) else { return Ok(None) };
        let id = self.add(art);
        self.names.insert(name, id);
        Ok(Some(id))
    }

    /// Reads the file of a name in lower case, if there is one, and keeps nothing.
    pub(crate) fn read(&self, name: &str) -> Result<Option<ModelData>, ModelError> {
        let read = |path: &PathBuf| {
            gltf::read(path).map_err(|cause| ModelError { path: path.clone(), cause })
        };
        self.files.get(name).map(read).transpose()
    }

    /// The file that a name stands for.
    pub(crate) fn file(&self, name: &str) -> Option<&Path> {
        self.files.get(&name.to_ascii_lowercase()).map(PathBuf::as_path)
    }

    /// The files that it has been offered, each after its name in lower case.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &Path)> + Clone {
        self.files.iter().map(|(name, path)| (name.as_str(), path.as_path()))
    }

    /// A model for something that has no art. Equal descriptions share one.
    pub fn stand_in(&mut self, stand_in: &StandIn) -> ModelId {
        if let Some(&(_, known)) = self.stand_ins.iter().find(|(other, _)| other == stand_in) {
            return known;
        }
        let id = self.add(shapes::stand_in(stand_in));
        self.stand_ins.push((*stand_in, id));
        id
    }

    /// A built-in model, stretched to fit a geometry. Equal requests share one.
    pub(crate) fn fitted(&mut self, name: &'static str, size: Vec3) -> Option<ModelId> {
        let key = (name, size.to_array().map(f32::to_bits));
        if !self.fitted.contains_key(&key) {
            let id = self.add(shapes::fitted(name, size)?);
            self.fitted.insert(key, id);
        }
        self.fitted.get(&key).copied()
    }

    /// The same mesh, bones and clips under another rig. Equal requests share one id, and the
    /// copies are drawn together.
    pub fn rigged(&mut self, model: ModelId, rig: &Rig) -> ModelId {
        let art = Arc::clone(&self[model].art);
        let same = |other: &Model| Arc::ptr_eq(&other.art, &art) && other.rig == *rig;
        match self.models.iter().position(same) {
            Some(index) => ModelId(index as u16),
            None => self.push(Model { art, rig: rig.clone() }),
        }
    }

    /// Every model, in the order of their ids.
    #[cfg(feature = "vulkan")]
    pub(crate) fn all(&self) -> &[Model] {
        &self.models
    }

    fn add(&mut self, art: ModelData) -> ModelId {
        self.push(Model { rig: Rig::conventional(&art.skeleton), art: Arc::new(art) })
    }

    fn push(&mut self, model: Model) -> ModelId {
        let Ok(index) = u16::try_from(self.models.len()) else { return ModelId::NOTHING };
        self.models.push(model);
        ModelId(index)
    }
}

impl Index<ModelId> for Models {
    type Output = Model;

    /// An id that this library does not have gives the model [`ModelId::NOTHING`].
    fn index(&self, id: ModelId) -> &Model {
        self.models.get(usize::from(id.0)).unwrap_or(&self.models[0])
    }
}
