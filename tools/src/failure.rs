//! Why a command has no result.

use std::io;
use std::path::{Path, PathBuf};

use phalanx_content::Diagnostics;
use phalanx_core::save::{SaveError, VerifyError};

use crate::page::counted;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("stopped by {}", counted(.0.errors(), "error"))]
    Content(#[from] Diagnostics),
    #[error("{0}")]
    Problem(#[from] phalanx_content::Problem),
    #[error(transparent)]
    Simulation(#[from] phalanx_core::Error),
    #[error(transparent)]
    Pool(#[from] phalanx_jobs::PoolError),
    #[error("could not start a worker thread: {0}")]
    Rayon(#[from] rayon::ThreadPoolBuildError),
    #[error("cannot read `{}`: {cause}", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("cannot write `{}`: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("`{}` is not a report of `{command} --json`: {cause}", path.display())]
    NotAReport { path: PathBuf, command: &'static str, cause: serde_json::Error },
    #[error("cannot use `{}`: {cause}", path.display())]
    Unusable { path: PathBuf, cause: Box<SaveError> },
    #[error("the file's content is not in `{}`; say where it is now with `--content`", .0.display())]
    ContentMoved(PathBuf),
    #[error("the file needs the rules of the map `{}`; say where that is now with `--content`", .0.display())]
    MapMoved(PathBuf),
    #[error("`{}` does not say where its content is; name the folder with `--content`", .0.display())]
    ContentUnknown(PathBuf),
    #[error("`{}` holds state that was dropped on loading; give `--save` another file", .0.display())]
    WouldLose(PathBuf),
    #[error(
        "`--ticks {asked}` is before tick {saved}, where the save starts; ticks count from the start of the match"
    )]
    TickHasPassed { asked: u32, saved: u32 },
    #[error("{0}{hint}", hint = hint(.0))]
    Verify(#[from] VerifyError),
    #[cfg(feature = "lockstep")]
    #[error("cannot listen on {address}: {cause}")]
    Listen { address: std::net::SocketAddr, cause: io::Error },
    #[cfg(feature = "lockstep")]
    #[error(transparent)]
    Lockstep(#[from] phalanx_lockstep::Error),
    #[cfg(feature = "lockstep")]
    #[error("{cause}; `diff` can compare `{}` with a peer's", save.display())]
    Desync { cause: Box<phalanx_lockstep::Error>, save: PathBuf },
    #[cfg(feature = "view")]
    #[error(transparent)]
    Render(#[from] phalanx_render_vk::RenderError),
    #[cfg(feature = "view")]
    #[error("cannot open a window: {0}; `--screenshot` needs none")]
    Window(String),
    #[cfg(feature = "view")]
    #[error("could not start a thread: {0}")]
    Thread(io::Error),
    #[cfg(feature = "view")]
    #[error("cannot play `{}`: {cause}", path.display())]
    Unplayable { path: PathBuf, cause: phalanx_snapshot::recording::Error },
    #[cfg(feature = "view")]
    #[error("`{0}` needs a running match, but this is a recording")]
    NotLive(&'static str),
    #[cfg(feature = "view")]
    #[error("the world does not fit the changed content: {0}")]
    Reload(SaveError),
    #[cfg(feature = "view")]
    #[error("nothing was reloaded, since {} would be lost: the content no longer has {lost}", counted(*objects, "object"))]
    ReloadLoses { objects: usize, lost: String },
    #[error(transparent)]
    Order(#[from] phalanx_core::OrderError),
    #[error("this program was built without the `tracy` feature")]
    NoTracy,
    #[error("no Tracy profiler connected")]
    NoProfiler,
}

impl Failure {
    pub(crate) fn write(path: &Path, cause: io::Error) -> Self {
        Self::Write { path: path.to_owned(), cause }
    }
}

fn hint(error: &VerifyError) -> &'static str {
    if matches!(error, VerifyError::Inert(_)) { "; `--allow-inert` accepts that" } else { "" }
}
