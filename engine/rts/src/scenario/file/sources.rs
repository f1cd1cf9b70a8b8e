//! The other files that a scenario stands on: its content, and its map.

use std::path::PathBuf;

use phalanx_content::ron_file::Step::Field;
use phalanx_content::{Diagnostic, Diagnostics, Layer};
use phalanx_core::Content;

use super::reading::{MAP_FILE, ScenarioFile};
use crate::generals::{MapFile, exists, find_map, has_map_rules, is_map};
use crate::map::MapLayout;

/// The layers that some paths stand for, lowest first.
///
/// A path is a folder, an archive or a map. The rules of a map go on top, and if there is nothing
/// else then on top of the built-in pack.
pub fn layers(paths: &[PathBuf]) -> Vec<Layer> {
    let (maps, packs): (Vec<_>, Vec<_>) = paths.iter().partition(|path| is_map(path));
    let built_in = packs.is_empty().then(Layer::builtin);
    let maps = maps.into_iter().filter(|map| has_map_rules(map) || !exists(map));
    built_in.into_iter().chain(packs.into_iter().chain(maps).map(Layer::folder)).collect()
}

impl ScenarioFile {
    /// Where its map's file is: at the path that it gives, or else at that path within its content.
    pub fn map_path(&self) -> Option<PathBuf> {
        let path = self.scenario.map.file.as_ref()?;
        let within = path.strip_prefix(&self.folder).unwrap_or(path);
        let found = (!exists(path)).then(|| find_map(&self.scenario.content, within));
        Some(found.flatten().unwrap_or_else(|| path.clone()))
    }

    /// The paths of its content, and after them that of its map if that has rules of its own.
    pub fn content_paths(&self) -> Vec<PathBuf> {
        let mut paths = self.scenario.content.clone();
        if !paths.iter().any(|path| is_map(path)) {
            paths.extend(self.map_path().filter(|map| has_map_rules(map)));
        }
        paths
    }

    /// The layers to load for it, with its map's `map.ini` on top.
    pub fn layers(&self) -> Vec<Layer> {
        layers(&self.content_paths())
    }

    /// Reads or generates its map, if it asks for either and that can be done.
    pub(crate) fn layout(&self, content: &Content, found: &mut Diagnostics) -> Option<MapLayout> {
        let layout = if let Some(path) = self.map_path() {
            // If there is no such file, then the scenario is at fault.
            let blame = |error| if exists(&path) { error } else { self.place(error, &MAP_FILE) };
            MapFile::open(&path).map(|map| map.layout(content, found)).map_err(blame)
        } else {
            let generated = self.scenario.map.generate.as_ref()?.layout(content.scale().cell);
            let field = [Field("map"), Field("generate")];
            generated.map_err(|problem| self.place(Diagnostic::from(problem), &field))
        };
        layout.map_err(|error| found.push(error)).ok()
    }
}
