//! Reads a scenario from text.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ron::extensions::Extensions;

use super::places::{Places, Step};
use super::{Elevation, Heightmap, NameKind, Scenario, check};
use crate::descriptor::ron_error::{BACKSLASHES, explain};
use crate::diagnostics::Source;
use crate::{Diagnostic, Diagnostics, Problem};

const IMAGE: [Step; 3] = [Step::Field("map"), Step::Field("heightmap"), Step::Field("image")];

/// A scenario, with the text that its problems are shown in.
#[derive(Clone)]
pub struct ScenarioFile {
    /// What the file says.
    pub scenario: Scenario,
    source: Option<Arc<Source>>,
}

impl Scenario {
    /// Reads a file. The paths in it are resolved against the folder that it is in.
    pub fn open(path: impl AsRef<Path>) -> Result<ScenarioFile, Diagnostics> {
        let path = path.as_ref();
        let mut file = ScenarioFile::parse(crate::text::open_source(path)?)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        for layer in &mut file.scenario.content {
            *layer = folder.join(&layer);
        }
        if let Some(heightmap) = &mut file.scenario.map.heightmap {
            heightmap.image = folder.join(&heightmap.image);
        }
        Ok(file)
    }

    /// Reads a file's bytes, in any encoding that INI may have. Diagnostics call it `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<ScenarioFile, Diagnostics> {
        ScenarioFile::parse(crate::text::decode_source(name.to_owned(), bytes.to_vec())?)
    }
}

impl ScenarioFile {
    /// Reports every unknown name and every number out of range, each at its line.
    ///
    /// `known` lists the content's names of one kind, and is called once for each kind.
    pub fn check(&self, known: &dyn Fn(NameKind) -> Vec<String>) -> Diagnostics {
        check::check(&self.scenario, self.source.as_ref(), known)
    }

    /// Reads the image of the map's `heightmap`, if it has one.
    pub fn elevation(&self) -> Result<Option<Elevation>, Diagnostic> {
        let Some(Heightmap { image, .. }) = &self.scenario.map.heightmap else { return Ok(None) };
        Elevation::open(image).map(Some).map_err(|error| {
            let problem =
                Problem::error(format!("cannot read `{}` as a PNG: {error}", image.display()));
            self.place(problem, &IMAGE).help_with_path(image)
        })
    }

    fn parse(source: Arc<Source>) -> Result<Self, Diagnostics> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        let scenario = options.from_str(&source.text).map_err(|error| explain(&error, &source))?;
        let mut file = Self { scenario, source: Some(source) };
        for index in 0..file.scenario.content.len() {
            let steps = [Step::Field("content"), Step::Item(index)];
            file.scenario.content[index] = file.portable(&file.scenario.content[index], &steps)?;
        }
        if let Some(heightmap) = file.scenario.map.heightmap.take() {
            let image = file.portable(&heightmap.image, &IMAGE)?;
            file.scenario.map.heightmap = Some(Heightmap { image, ..heightmap });
        }
        Ok(file)
    }

    /// A path as every system reads it. `"maps\new"` is valid RON, but has a line break in it.
    fn portable(&self, path: &Path, steps: &[Step]) -> Result<PathBuf, Diagnostic> {
        let path = path.to_string_lossy();
        let Some(control) = path.chars().find(|character| character.is_control()) else {
            return Ok(path.replace('\\', "/").into());
        };
        let message = format!("this path has the control character `{}`", control.escape_debug());
        Err(self.place(Problem::error(message), steps).help(BACKSLASHES))
    }

    fn place(&self, problem: Problem, steps: &[Step]) -> Diagnostic {
        match self.source.as_ref().and_then(Places::of) {
            Some(places) => problem.at(places.locate(steps)),
            None => problem.into(),
        }
    }
}

/// A scenario built in code, whose problems have no place.
impl From<Scenario> for ScenarioFile {
    fn from(scenario: Scenario) -> Self {
        Self { scenario, source: None }
    }
}

impl std::fmt::Debug for ScenarioFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ScenarioFile").field("scenario", &self.scenario).finish_non_exhaustive()
    }
}
