//! `new`: a small pack and a scenario to start from, or a whole game.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::console::CommandResult;
use crate::failure::Failure;
use crate::page::Page;

const BATTLE: [(&str, &str); 2] = [
    ("battle.ron", include_str!("../starter/battle.ron")),
    ("pack/units.ini", include_str!("../starter/pack/units.ini")),
];

/// The rest of a game. The manifest has another name here, or cargo would leave its folder out of
/// our package.
const PROJECT: [(&str, &str); 6] = [
    ("Cargo.toml", include_str!("../starter/manifest.toml")),
    (".gitignore", "/target\n"),
    ("clippy.toml", include_str!("../starter/clippy.toml")),
    ("src/lib.rs", include_str!("../starter/src/lib.rs")),
    ("src/main.rs", include_str!("../starter/src/main.rs")),
    ("tests/battle.rs", include_str!("../starter/tests/battle.rs")),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The folder to write to. It is made if need be, and no file in it is replaced
    dir: PathBuf,
    /// Write a whole cargo project, whose program has these commands and your own classes
    #[arg(long)]
    game: bool,
}

#[derive(Serialize)]
pub(crate) struct Starter {
    files: Vec<String>,
}

pub(crate) fn new(options: &Options) -> Result<Starter, Failure> {
    let project = PROJECT.into_iter().filter(|_| options.game);
    let project = project.map(|(name, text)| (name, fill_in(text, &options.dir)));
    let files = BATTLE.into_iter().map(|(name, text)| (name, text.to_owned())).chain(project);
    let files: Vec<_> = files.map(|(name, text)| (options.dir.join(name), text)).collect();
    // Looked for first, so that a refusal leaves nothing half made.
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let cause = io::Error::new(ErrorKind::AlreadyExists, "it exists already");
        return Err(Failure::write(taken, cause));
    }
    for (path, text) in files.iter().rev() {
        create(path, text).map_err(|cause| Failure::write(path, cause))?;
    }
    Ok(Starter { files: files.iter().map(|(path, _)| path.display().to_string()).collect() })
}

/// Gives a file the package's name, and says where the engine is.
fn fill_in(text: &str, dir: &Path) -> String {
    let folder = std::path::absolute(dir).unwrap_or_default();
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let is_usable = name.starts_with(|letter: char| letter.is_ascii_lowercase())
        && !name.starts_with("phalanx");
    text.replace("$NAME", if is_usable { &name } else { "my-game" })
        .replace("$ENGINE", &dependency("engine/phalanx"))
        .replace("$TOOLS", &dependency("tools"))
}

/// The source that this program was built from if it is still there, and otherwise its release.
fn dependency(folder: &str) -> String {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent();
    match root.filter(|root| root.join("engine/phalanx/Cargo.toml").is_file()) {
        // A string in JSON is one in TOML too.
        Some(root) => format!("path = {}", serde_json::json!(root.join(folder).to_string_lossy())),
        None => format!("version = \"{}\"", env!("CARGO_PKG_VERSION")),
    }
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(text.as_bytes())
}

impl CommandResult for Starter {
    fn describe(&self, page: &mut Page) {
        let [scenario, pack, project @ ..] = &self.files[..] else { return };
        page.heading(if project.is_empty() {
            "A battle to start from"
        } else {
            "A game to start from"
        });
        let manifest = project.first().map(|manifest| ("Project", manifest.clone()));
        page.facts(
            [("Units", pack.clone()), ("Scenario", scenario.clone())].into_iter().chain(manifest),
        );
        page.line(match project.is_empty() {
            true => "Give the scenario to `phalanx run` or `phalanx view`.",
            false => "In its folder, try `cargo run -- view battle.ron` and `cargo test`.",
        });
    }
}
