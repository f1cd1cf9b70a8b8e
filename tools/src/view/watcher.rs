//! Notices that content files have been saved, and compiles them away from the other threads.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use phalanx_core::content::{Diagnostics, Severity};
use walkdir::WalkDir;

use super::Kit;
use super::driver::Request;
use crate::load;

const PAUSE: Duration = Duration::from_millis(250);
/// Content, and not the swap files of an editor or what the viewer itself writes.
const ENDINGS: [&str; 8] =
    [".ini", ".lua", ".desc.ron", ".desc.json", ".desc.xml", ".gltf", ".glb", ".bin"];
const MOST_ERRORS_SHOWN: usize = 5;

type Listing = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// Looks at the files again and again, which works on every system and through any editor's way of
/// saving.
pub(super) struct Watcher<'a> {
    folders: Vec<PathBuf>,
    kit: &'a Kit<'a>,
    loaded: Listing,
    last: Listing,
}

impl<'a> Watcher<'a> {
    pub(super) fn new(folders: &[PathBuf], kit: &'a Kit<'a>) -> Self {
        let loaded = list(folders);
        Self { folders: folders.to_vec(), kit, last: loaded.clone(), loaded }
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
        let content = load::layered(&self.folders, self.kit.registry);
        let (stage, all) =
            self.kit.stage(&load::layers(&self.folders), content.diagnostics().clone());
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
    let walk = |folder| WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let files = folders.iter().flat_map(walk).flatten().filter_map(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_content = ENDINGS.iter().any(|ending| name.ends_with(ending));
        let metadata = entry.metadata().ok().filter(|_| is_content)?;
        Some((entry.into_path(), metadata.len(), metadata.modified().ok()))
    });
    files.collect()
}
