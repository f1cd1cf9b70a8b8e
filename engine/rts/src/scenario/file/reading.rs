//! Reads a scenario from text.

use std::path::{Path, PathBuf};

use phalanx_content::ron_file::{RonFile, Step};
use phalanx_content::{Diagnostic, Diagnostics};

use super::elevation::Elevation;
use super::setup::{Heightmap, Scenario};

const IMAGE: [Step<'_>; 3] = [Step::Field("map"), Step::Field("heightmap"), Step::Field("image")];
pub(super) const MAP_FILE: [Step<'_>; 2] = [Step::Field("map"), Step::Field("file")];

/// A scenario, with the text that its problems are shown in.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    /// What the file says.
    pub scenario: Scenario,
    source: Option<RonFile>,
    /// What its paths were resolved against.
    pub(super) folder: PathBuf,
}

impl Scenario {
    /// Reads a file. The paths in it are resolved against the folder that it is in.
    pub fn open(path: impl AsRef<Path>) -> Result<ScenarioFile, Diagnostics> {
        let path = path.as_ref();
        let mut file = ScenarioFile::parse(RonFile::open(path)?)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        for layer in &mut file.scenario.content {
            *layer = folder.join(&layer);
        }
        if let Some(heightmap) = &mut file.scenario.map.heightmap {
            heightmap.image = folder.join(&heightmap.image);
        }
        if let Some(map) = &mut file.scenario.map.file {
            *map = folder.join(&map);
        }
        Ok(ScenarioFile { folder: folder.to_owned(), ..file })
    }

    /// Reads a file's bytes, in any encoding that INI may have. Diagnostics call it `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<ScenarioFile, Diagnostics> {
        ScenarioFile::parse(RonFile::decode(name, bytes)?)
    }
}

impl ScenarioFile {
    /// Reads the image of the map's `heightmap`, if it has one.
    pub(crate) fn elevation(&self) -> Result<Option<Elevation>, Diagnostic> {
        let Some(Heightmap { image, .. }) = &self.scenario.map.heightmap else { return Ok(None) };
        Elevation::open(image).map(Some).map_err(|error| {
            let message = format!("cannot read `{}` as a PNG: {error}", image.display());
            self.place(Diagnostic::error(message), &IMAGE).help_with_path(image)
        })
    }

    /// Gives a diagnostic the place of a value, if the scenario is from a file.
    pub(crate) fn place(&self, diagnostic: Diagnostic, steps: &[Step<'_>]) -> Diagnostic {
        match &self.source {
            Some(source) => diagnostic.at(source.locate(steps)),
            None => diagnostic,
        }
    }

    fn parse(source: RonFile) -> Result<Self, Diagnostics> {
        let mut scenario: Scenario = source.parse()?;
        for (index, layer) in scenario.content.iter_mut().enumerate() {
            *layer = source.portable_path(layer, &[Step::Field("content"), Step::Item(index)])?;
        }
        if let Some(heightmap) = &mut scenario.map.heightmap {
            heightmap.image = source.portable_path(&heightmap.image, &IMAGE)?;
        }
        if let Some(map) = &mut scenario.map.file {
            *map = source.portable_path(map, &MAP_FILE)?;
        }
        Ok(Self { source: Some(source), ..scenario.into() })
    }
}

/// A scenario built in code, whose problems have no place.
impl From<Scenario> for ScenarioFile {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, source: None, folder: PathBuf::new() }
    }
}
