//! Saves and recordings as the commands use them: with notes that say where their content is.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use phalanx_core::save::{LoadReport, Notes, SaveError};
use phalanx_core::{Content, Registry};

use crate::console;
use crate::failure::Failure;
use crate::load::Folders;
use crate::page::counted;

/// What a later command needs to go on without the scenario.
#[derive(Clone)]
pub(crate) struct Origin {
    /// The folders of content. None means the built-in pack.
    pub(crate) content: Vec<PathBuf>,
    /// The tick that the scenario stops before.
    pub(crate) ticks: Option<u32>,
}

impl Origin {
    /// A file that a game wrote may have none of these notes.
    pub(crate) fn from_notes(notes: &Notes) -> Self {
        let content = notes.get("content").and_then(|list| serde_json::from_str(list).ok());
        let ticks = notes.get("ticks").and_then(|ticks| ticks.parse().ok());
        Self { content: content.unwrap_or_default(), ticks }
    }

    pub(crate) fn to_notes(&self) -> Notes {
        let absolute = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        let content = serde_json::to_string(&self.content.iter().map(absolute).collect::<Vec<_>>());
        let notes = [("content", content.ok()), ("ticks", self.ticks.map(|it| it.to_string()))];
        notes.into_iter().filter_map(|(key, text)| Some((key.to_owned(), text?))).collect()
    }

    /// Loads the content that `--content` names, or else that which a file was made with.
    pub(crate) fn load(
        &mut self,
        folders: &Folders,
        registry: &Registry,
    ) -> Result<Arc<Content>, Failure> {
        match self.content.iter().find(|path| !path.is_dir()) {
            Some(path) if folders.or(&[]).is_empty() => Err(Failure::ContentMoved(path.clone())),
            _ => {
                self.content = folders.or(&self.content).to_vec();
                folders.load(&self.content, registry)
            }
        }
    }
}

/// Names the file in an error about it.
pub(crate) fn blame(path: &Path) -> impl Fn(SaveError) -> Failure {
    move |cause| match cause {
        SaveError::Io(cause) => Failure::Read { path: path.to_owned(), cause },
        cause => Failure::Unusable { path: path.to_owned(), cause: cause.into() },
    }
}

/// Tells how a loaded world differs from the saved one.
pub(crate) fn explain(report: &LoadReport) {
    const FEW: usize = 10;
    let LoadReport { rules, definitions, dropped, defaulted, .. } = report;
    let since = "since the save";
    for (what, all) in
        [(since, rules), (since, definitions), ("dropped", dropped), ("defaulted", defaulted)]
    {
        all.iter().take(FEW).for_each(|each| console::note(&format!("{what}: {each}")));
        if let more @ 1.. = all.len().saturating_sub(FEW) {
            console::note(&format!("{what}: {}, which `--json` lists", counted(more, "other")));
        }
    }
}
