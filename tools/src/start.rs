//! What `run` and `view` start a match from: a scenario, a save, or both.

use std::path::Path;
use std::sync::Arc;

use phalanx_core::save::Save;
use phalanx_core::{Content, Registry};
use phalanx_rts::scenario::{Scenario, ScenarioFile, battle};

use crate::failure::Failure;
use crate::load::Folders;
use crate::loaded_save::{Loaded, file_failure};
use crate::origin::Origin;
use crate::output::Inputs;

/// The options that say where a match comes from.
pub(crate) struct Request<'a> {
    /// The scenario file. Without one, the match is the built-in battle of so many `units`.
    pub(crate) scenario: Option<&'a Path>,
    pub(crate) units: u32,
    pub(crate) load: Option<&'a Path>,
    pub(crate) folders: &'a Folders,
    pub(crate) ticks: Option<u32>,
}

pub(crate) struct Start<'a> {
    pub(crate) file: ScenarioFile,
    pub(crate) loaded: Option<Loaded<'a>>,
    pub(crate) origin: Origin,
    pub(crate) content: Arc<Content>,
    pub(crate) inputs: Inputs<'a>,
}

impl<'a> Request<'a> {
    pub(crate) fn open(self, registry: &'a Registry) -> Result<Start<'a>, Failure> {
        let Self { scenario, units, load, folders, ticks } = self;
        let file = match scenario {
            Some(path) => Scenario::open(path)?,
            None => battle(units).into(),
        };
        let open =
            |path| Save::open(path).map(|save| Loaded { path, save }).map_err(file_failure(path));
        let loaded = load.map(open).transpose()?;
        if let Some((loaded, asked)) = loaded.as_ref().zip(ticks)
            && asked < loaded.save.tick().0
        {
            return Err(Failure::TickHasPassed { asked, saved: loaded.save.tick().0 });
        }
        let (origin, content) = match loaded.as_ref().filter(|_| scenario.is_none()) {
            Some(Loaded { path, save }) => {
                Origin::of_file(path, (save.notes(), save.edition()), folders, registry)?
            }
            None => {
                let content = folders.or(&file.scenario.content).to_vec();
                let origin = Origin { content, ticks: Some(file.scenario.ticks) };
                (origin, folders.load(&file.scenario.content, registry)?)
            }
        };
        let heightmap = file.scenario.map.heightmap.as_ref().map(|heightmap| &*heightmap.image);
        let inputs = Inputs::new(scenario.into_iter().chain(heightmap), &origin.content, registry);
        Ok(Start { file, loaded, origin, content, inputs })
    }
}
