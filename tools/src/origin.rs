//! Where the content of a save or a recording is.
//!
//! A file names its content's folders by the way to them from its own folder. So a project can be
//! copied or moved, and a file that is passed on tells nothing of the folders around the project.

use std::ffi::OsString;
use std::path::{self, Component, Path, PathBuf};
use std::sync::Arc;

use phalanx_content::Layer;
use phalanx_core::save::{Edition, Notes};
use phalanx_core::{Content, Registry};
use phalanx_rts::generals::{exists, is_map};

use crate::console;
use crate::failure::Failure;
use crate::load::Folders;

/// Starts a path that is not Unicode, and so is stored as JSON. No path can hold it.
const NOT_UNICODE: char = '\0';

/// What a later command needs to go on without the scenario.
#[derive(Clone)]
pub(crate) struct Origin {
    /// The folders and archives of content, and any map that has rules. None means the built-in pack.
    pub(crate) content: Vec<PathBuf>,
    /// The tick that the scenario stops before.
    pub(crate) ticks: Option<u32>,
}

impl Origin {
    /// Loads the content that `--content` names, or else that which a file was made with.
    pub(crate) fn of_file(
        file: &Path,
        (notes, edition): (&Notes, &Edition),
        folders: &Folders,
        registry: &Registry,
    ) -> Result<(Self, Arc<Content>), Failure> {
        let ticks = notes.get("ticks").and_then(|ticks| ticks.parse().ok());
        let noted: Option<Vec<String>> =
            notes.get("content").and_then(|list| serde_json::from_str(list).ok());
        let content = match (&folders.or(&[])[..], noted) {
            (_, Some(noted)) => find(file, &noted, folders)?,
            (given @ [_, ..], _) => given.to_vec(),
            // A game's own file need not say. Then only the very same definitions will do.
            (_, None) => {
                let built_in = registry.load(&[Layer::builtin()]);
                if !edition.changed_definitions(built_in.edition()).is_empty() {
                    return Err(Failure::ContentUnknown(file.to_owned()));
                }
                find(file, &[], folders)?
            }
        };
        let loaded = folders.load(&content, registry)?;
        Ok((Self { content, ticks }, loaded))
    }

    /// The notes of a file that will be written to a path.
    pub(crate) fn notes_for(&self, file: &Path) -> Notes {
        let content = serde_json::Value::from(self.folders_from(file)).to_string();
        let ticks = self.ticks.map(|ticks| ("ticks".to_owned(), ticks.to_string()));
        ticks.into_iter().chain([("content".to_owned(), content)]).collect()
    }

    /// The way from a file's folder to each folder of content, as text that any system can follow.
    pub(crate) fn folders_from(&self, file: &Path) -> Vec<String> {
        let start = folder_of(file);
        let way = |folder: &PathBuf| {
            // A link to a pack stays a link, since it moves with the project.
            let real = match folder.parent().zip(folder.file_name()) {
                Some((parent, name)) => real_folder(parent).join(name),
                None => real_folder(folder),
            };
            // There is no way to another drive.
            let is_reachable = real.components().next() == start.components().next();
            encode(&pathdiff::diff_paths(&real, &start).filter(|_| is_reachable).unwrap_or(real))
        };
        self.content.iter().map(way).collect()
    }
}

/// Follows the ways that a file has noted and `given` does not replace, and says where they led.
pub(crate) fn find(
    file: &Path,
    noted: &[String],
    given: &Folders,
) -> Result<Vec<PathBuf>, Failure> {
    let start = folder_of(file);
    let follow = |way: &String| {
        // The start has no links, so a step up takes a name off it.
        let mut folder = start.clone();
        decode(way).components().for_each(|step| match step {
            Component::ParentDir => drop(folder.pop()),
            Component::CurDir => {}
            step => folder.push(step),
        });
        folder
    };
    let folders: Vec<_> = noted.iter().map(follow).filter(|it| !given.replaces(it)).collect();
    if let Some(moved) = folders.iter().find(|path| !exists(path)).cloned() {
        return Err(if is_map(&moved) {
            Failure::MapMoved(moved)
        } else {
            Failure::ContentMoved(moved)
        });
    } else if folders.is_empty() && !given.or(&[]).is_empty() {
        return Ok(given.or(&[]));
    }
    let names: Vec<_> = folders.iter().map(|folder| format!("`{}`", folder.display())).collect();
    console::note(&match &names[..] {
        [] => format!("`{}` uses the built-in pack", file.display()),
        names => format!("`{}` uses the content in {}", file.display(), names.join(" and ")),
    });
    Ok(given.or(&folders))
}

/// The folder that really holds a file. For a pipe or a device it is the current one.
fn folder_of(file: &Path) -> PathBuf {
    let real = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let is_stream = file.metadata().is_ok_and(|found| !found.is_file());
    real_folder(real.parent().filter(|_| !is_stream).unwrap_or(Path::new("")))
}

fn real_folder(folder: &Path) -> PathBuf {
    let folder = Path::new(".").join(folder);
    // The end of the path may lie inside an archive.
    let real =
        |start: &Path| Some(start.canonicalize().ok()?.join(folder.strip_prefix(start).ok()?));
    let found = folder.canonicalize().ok().or_else(|| folder.ancestors().find_map(real));
    found.or_else(|| path::absolute(&folder).ok()).unwrap_or(folder)
}

fn encode(way: &Path) -> String {
    match way.to_str() {
        Some("") => ".".to_owned(),
        Some(text) if way.is_relative() => text.replace(path::MAIN_SEPARATOR, "/"),
        Some(text) => text.to_owned(),
        None => format!("{NOT_UNICODE}{}", serde_json::json!(way.as_os_str())),
    }
}

fn decode(way: &str) -> PathBuf {
    let raw = way.strip_prefix(NOT_UNICODE).and_then(|json| serde_json::from_str(json).ok());
    raw.unwrap_or_else(|| OsString::from(way)).into()
}
