//! What `run` and `view` start a match from: a scenario, a save, or both.

use std::path::Path;
use std::sync::Arc;

use phalanx_content::{Diagnostic, Diagnostics};
use phalanx_core::save::Save;
use phalanx_core::{Content, Registry};
use phalanx_rts::generals::is_map;
use phalanx_rts::scenario::{Map, Scenario, ScenarioFile, battle, generated_battle};

use crate::failure::Failure;
use crate::load::Folders;
use crate::loaded_save::{Loaded, file_failure};
use crate::origin::Origin;
use crate::output::Inputs;

/// The options that say where a match comes from.
pub(crate) struct Request<'a> {
    /// The scenario file, or a map with no players. Without one, the match is the built-in battle of so many `units`.
    pub(crate) scenario: Option<&'a Path>,
    pub(crate) units: u32,
    /// Has that battle fought on a generated map.
    pub(crate) map_seed: Option<u64>,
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
        let Self { scenario, units, map_seed, load, folders, ticks } = self;
        let mut file = match (scenario, map_seed) {
            (Some(path), _) if is_map(path) => {
                let map = Map { file: Some(path.to_owned()), ..Map::default() };
                Scenario { map, ..Scenario::default() }.into()
            }
            (Some(path), _) => Scenario::open(path)?,
            (None, None) => battle(units).into(),
            (None, Some(seed)) => generated_battle(units, seed)
                .map_err(|problem| Diagnostics::from(Diagnostic::from(problem)))?
                .into(),
        };
        file.scenario.content = folders.or(&file.scenario.content);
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
                let paths = file.content_paths();
                let content = folders.load(&paths, registry)?;
                (Origin { content: paths, ticks: Some(file.scenario.ticks) }, content)
            }
        };
        let heightmap = file.scenario.map.heightmap.as_ref().map(|heightmap| &*heightmap.image);
        let map = file.map_path();
        let files = scenario.into_iter().chain(heightmap).chain(map.as_deref());
        let inputs = Inputs::new(files, &origin.content, registry);
        Ok(Start { file, loaded, origin, content, inputs })
    }
}
