//! Notices that content files have been saved, and compiles them away from the other threads.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use phalanx_content::{Diagnostics, Severity, is_hidden};
use phalanx_rts::generals::is_map;
use walkdir::{DirEntry, WalkDir};

use super::Registries;
use super::driver::Request;
use crate::{console, load};

const PAUSE: Duration = Duration::from_millis(250);
/// Content, and not the swap files of an editor or what the viewer itself writes.
const ENDINGS: [&str; 9] =
    [".ini", ".big", ".lua", ".desc.ron", ".desc.json", ".desc.xml", ".gltf", ".glb", ".bin"];
const MOST_ERRORS_SHOWN: usize = 5;

type Listing = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// Looks at the files again and again, which works on every system and through any editor's way of
/// saving.
pub(super) struct Watcher<'a> {
    folders: Vec<PathBuf>,
    registries: &'a Registries<'a>,
    loaded: Listing,
    last: Listing,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(folders: &[PathBuf], registries: &'a Registries<'a>) -> Self {
        let loaded = list(folders);
        Self { folders: folders.to_vec(), registries, last: loaded.clone(), loaded }
    }

    /// Runs until the other end of `stop` is dropped.
    pub(super) fn run(mut self, requests: &Sender<Request>, stop: &Receiver<()>) {
        while stop.recv_timeout(PAUSE) == Err(RecvTimeoutError::Timeout) {
            if self.poll().is_some_and(|request| requests.send(request).is_err()) {
                return;
            }
        }
    }

    /// A change counts once two looks in a row agree, so that a half-written file is left alone.
    pub(super) fn poll(&mut self) -> Option<Request> {
        let before = std::mem::replace(&mut self.last, list(&self.folders));
        if self.last != before || self.last == self.loaded {
            return None;
        }
        self.loaded = before;
        let content = load::layered(&self.folders, self.registries.registry);
        let (stage, all) =
            self.registries.stage(&load::layers(&self.folders), content.diagnostics().clone());
        let mut ambiguous = Diagnostics::default();
        ambiguous.extend(all.iter().filter(|it| it.is_ambiguous()).cloned());
        console::show_all(&ambiguous);
        let mut errors = Diagnostics::default();
        errors.extend(
            all.iter()
                .filter(|it| it.severity() == Severity::Error)
                .take(MOST_ERRORS_SHOWN)
                .cloned(),
        );
        let is_sound = errors.is_empty();
        Some(Request::Reload(if is_sound {
            Ok((content, Box::new(stage)))
        } else {
            Err(errors.render(false))
        }))
    }
}

fn list(folders: &[PathBuf]) -> Listing {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(entry.file_name());
    let walk = |path: &PathBuf| {
        // A map's rules lie beside it.
        let entries = match is_map(path) {
            true => WalkDir::new(Path::new(".").join(path).with_file_name("")).max_depth(1),
            false => WalkDir::new(path),
        };
        let entries = entries.follow_links(true).sort_by_file_name();
        entries.into_iter().filter_entry(is_visible)
    };
    let files = folders.iter().flat_map(walk).flatten().filter_map(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_content = ENDINGS.iter().any(|ending| name.ends_with(ending));
        let metadata = entry.metadata().ok().filter(|_| is_content)?;
        Some((entry.into_path(), metadata.len(), metadata.modified().ok()))
    });
    files.collect()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn hidden_files_are_not_watched() {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join(".pack");
        fs::create_dir_all(root.join(".history")).unwrap();
        for name in ["units.ini", ".#units.ini", ".history/units.ini"] {
            fs::write(root.join(name), "").unwrap();
        }
        let watched: Vec<_> =
            list(std::slice::from_ref(&root)).into_iter().map(|it| it.0).collect();
        assert_eq!(watched, [root.join("units.ini")]);
    }
}
