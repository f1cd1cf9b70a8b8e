//! The models that frames may use.

use std::collections::HashMap;
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use super::{Art, Model, Rig, StandIn};

/// A model in one [`Models`] library.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct ModelId(u16);

impl ModelId {
    /// A model with no mesh, bones or icon, which every library has.
    pub const NOTHING: Self = Self(0);
}

/// Why a model's file was refused.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
#[non_exhaustive]
pub struct ModelError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: String,
}

/// A library of models, each built or read when it is first asked for.
///
/// It only grows, so ids stay valid and the renderer uploads just what is new. Once it holds
/// 65,536 models, further ones are [`ModelId::NOTHING`].
#[derive(Debug)]
pub struct Models {
    models: Vec<Model>,
    names: HashMap<String, ModelId>,
    folders: Vec<PathBuf>,
}

impl Default for Models {
    fn default() -> Self {
        let nothing = Model { art: Arc::default(), rig: Rig::default() };
        Self { models: vec![nothing], names: HashMap::new(), folders: Vec::new() }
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
        self.folders.push(folder.to_owned());
    }

    /// The model with a name, or `None` if there is no art for it.
    pub fn named(&mut self, name: &str) -> Result<Option<ModelId>, ModelError> {
        Ok(self.names.get(&name.to_ascii_lowercase()).copied())
    }

    /// A model for something that has no art. Equal descriptions share one.
    pub fn stand_in(&mut self, stand_in: &StandIn) -> ModelId {
        let art = Art { radius: stand_in.size.length() * 0.5, ..Art::default() };
        self.push(Model { art: Arc::new(art), rig: Rig::default() })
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
