//! Loads content for a command that needs it to be sound.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use phalanx_content::Problem;
use phalanx_core::{Content, Registry, Template};
use phalanx_jobs::{Executor, Pool, Serial};
use phalanx_rts::generals::is_map;
pub(crate) use phalanx_rts::scenario::layers;

use serde::de::DeserializeOwned;

use crate::console;
use crate::failure::Failure;

/// The logic's classes, and the view's.
pub(crate) struct Registries<'a> {
    pub(crate) registry: &'a Registry,
    #[cfg(feature = "view")]
    pub(crate) classes: phalanx_render_vk::stage::Classes,
}

impl<'a> Registries<'a> {
    pub(crate) fn standard(registry: &'a Registry) -> Self {
        Self {
            registry,
            #[cfg(feature = "view")]
            classes: phalanx_render_vk::stage::Classes::standard(),
        }
    }
}

/// The `--content` option.
#[derive(clap::Args)]
pub(crate) struct Folders {
    /// A folder or an archive of content, instead of the built-in pack or the scenario's. Repeat it
    /// for layers, lowest first
    #[arg(long, value_name = "PATH")]
    content: Vec<PathBuf>,
}

impl Folders {
    /// These paths, and those of `fallback` that they do not replace.
    pub(crate) fn or(&self, fallback: &[PathBuf]) -> Vec<PathBuf> {
        let kept = fallback.iter().filter(|path| !self.replaces(path));
        let mut paths: Vec<_> = kept.chain(&self.content).cloned().collect();
        paths.sort_by_key(|path| is_map(path));
        paths
    }

    /// Whether these take the place of a path. Only a map replaces a map, so its rules stay on top
    /// of other content.
    pub(crate) fn replaces(&self, path: &Path) -> bool {
        self.content.iter().any(|given| is_map(given) == is_map(path))
    }

    /// Loads these folders, or else those of `fallback`, or else the built-in pack.
    pub(crate) fn load(
        &self,
        fallback: &[PathBuf],
        registry: &Registry,
    ) -> Result<Arc<Content>, Failure> {
        let content = layered(&self.or(fallback), registry);
        if content.diagnostics().errors() > 0 {
            return Err(content.diagnostics().clone().into());
        }
        console::show_some(content.diagnostics());
        Ok(content)
    }
}

pub(crate) fn layered(folders: &[PathBuf], registry: &Registry) -> Arc<Content> {
    registry.load_on(&*executor(), &layers(folders))
}

/// Threads to parse files on, which end when this is dropped. Loading can do without them.
pub(crate) fn executor() -> Box<dyn Executor> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    match Pool::new(cores.min(Pool::MAX_THREADS)) {
        Ok(pool) => Box::new(pool),
        Err(_) => Box::new(Serial),
    }
}

/// The template that the user named.
pub(crate) fn template<'a>(content: &'a Content, name: &str) -> Result<&'a Template, Failure> {
    content.find(name).and_then(|id| content.template(id)).ok_or_else(|| {
        let problem = Problem::error(format!("unknown template `{name}`"));
        Failure::Problem(problem.suggest(name, content.names::<Template>()))
    })
}

/// Reads what a command has printed with `--json`.
pub(crate) fn read_report<T: DeserializeOwned>(
    path: &Path,
    command: &'static str,
) -> Result<T, Failure> {
    let unreadable = |cause| Failure::Read { path: path.to_owned(), cause };
    let file = BufReader::new(File::open(path).map_err(unreadable)?);
    serde_json::from_reader(file).map_err(|cause| match cause.is_io() {
        true => unreadable(cause.into()),
        false => Failure::NotAReport { path: path.to_owned(), command, cause },
    })
}
