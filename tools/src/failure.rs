//! Why a command has no result.

use std::io;
use std::path::{Path, PathBuf};

use phalanx_core::content::Diagnostics;

use crate::page::counted;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("stopped by {}", counted(.0.errors(), "error"))]
    Content(#[from] Diagnostics),
    #[error("{0}")]
    UnknownName(phalanx_core::content::Problem),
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
    #[error("`{}` is not a report of `run --json`: {cause}", path.display())]
    NotAReport { path: PathBuf, cause: serde_json::Error },
    #[error("no Tracy profiler connected")]
    NoProfiler,
}

impl Failure {
    pub(crate) fn write(path: &Path, cause: io::Error) -> Self {
        Self::Write { path: path.to_owned(), cause }
    }
}
