//! `new`: a small pack and a scenario to start from.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::console::CommandResult;
use crate::failure::Failure;
use crate::page::Page;

const FILES: [(&str, &str); 2] = [
    ("battle.ron", include_str!("../starter/battle.ron")),
    ("pack/units.ini", include_str!("../starter/pack/units.ini")),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The folder to write to. It is made if need be, and no file in it is replaced
    dir: PathBuf,
}

#[derive(Serialize)]
pub(crate) struct Starter {
    files: [String; FILES.len()],
}

pub(crate) fn new(options: &Options) -> Result<Starter, Failure> {
    let paths = FILES.map(|(name, _)| options.dir.join(name));
    // Looked for first, so that a refusal leaves nothing half made.
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        let cause = io::Error::new(ErrorKind::AlreadyExists, "it exists already");
        return Err(Failure::write(taken, cause));
    }
    for (path, (_, text)) in paths.iter().zip(FILES).rev() {
        create(path, text).map_err(|cause| Failure::write(path, cause))?;
    }
    Ok(Starter { files: paths.map(|path| path.display().to_string()) })
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes())
}

impl CommandResult for Starter {
    fn describe(&self, page: &mut Page) {
        let [scenario, pack] = &self.files;
        page.heading("A battle to start from");
        page.facts([("Units", pack.clone()), ("Scenario", scenario.clone())]);
        page.line("Give the scenario to `phalanx run` or `phalanx view`.");
    }
}
