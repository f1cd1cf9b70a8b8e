//! Plays a file from `--record-view`.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use phalanx_snapshot::Snapshot;
use phalanx_snapshot::recording::Player;

use crate::console;
use crate::failure::Failure;
use crate::output::Output;
use crate::view::Options;

pub(in crate::view) struct Film {
    path: PathBuf,
    player: Player<BufReader<File>>,
    pub(super) folders: Vec<PathBuf>,
    pub(super) tick: u32,
    /// The tick whose cues were last given.
    cued: Option<u32>,
}

impl Film {
    pub(super) fn open(path: &Path, options: &Options) -> Result<Self, Failure> {
        if options.player.is_some() {
            return Err(Failure::NotLive("--player"));
        }
        Output::create_all([], &options.screenshot, [path])?;
        let player =
            File::open(path).map_err(Into::into).map(BufReader::new).and_then(Player::open);
        let player =
            player.map_err(|cause| Failure::Unplayable { path: path.to_owned(), cause })?;
        if player.is_cut_short() {
            console::note(&format!("the recording is cut short after tick {}", player.ticks()[1]));
        }
        let recorded: Vec<_> = player.content().iter().map(PathBuf::from).collect();
        let mut folders = options.folders.or(&recorded).to_vec();
        // The file itself says enough to draw stand-ins.
        if let Some(moved) = folders.iter().find(|it| folders == recorded && !it.is_dir()) {
            let moved = moved.display();
            console::note(&format!(
                "the art was in `{moved}`; say where it is now with `--content`"
            ));
            folders.clear();
        }
        Ok(Self { path: path.to_owned(), tick: player.ticks()[0], player, folders, cued: None })
    }

    pub(super) fn span(&self) -> [u32; 2] {
        self.player.ticks()
    }

    pub(super) fn step(&mut self) -> bool {
        let goes_on = self.tick < self.span()[1];
        self.tick += u32::from(goes_on);
        goes_on
    }

    pub(super) fn read(&mut self) -> Result<Snapshot, Failure> {
        let read = self.player.read(self.tick);
        let mut snapshot =
            read.map_err(|cause| Failure::Unplayable { path: self.path.clone(), cause })?;
        if self.cued.replace(snapshot.tick) == Some(snapshot.tick) {
            snapshot.cues = Arc::default();
        }
        Ok(snapshot)
    }
}
