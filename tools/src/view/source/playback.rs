//! Plays a file from `--record-view`.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use phalanx_core::Registry;
use phalanx_snapshot::Snapshot;
use phalanx_snapshot::column::Team;
use phalanx_snapshot::recording::Player;

use crate::failure::Failure;
use crate::output::{Inputs, Output};
use crate::view::Options;
use crate::view::names::find_player;
use crate::{console, origin};

pub(in crate::view) struct ViewPlayback {
    path: PathBuf,
    player: Player<BufReader<File>>,
    pub(super) folders: Vec<PathBuf>,
    pub(super) has_art: bool,
    pub(super) tick: u32,
    pub(super) seat: Option<u8>,
    /// The tick whose cues were last given.
    cued: Option<u32>,
}

impl ViewPlayback {
    pub(super) fn open(
        path: &Path,
        options: &Options,
        registry: &Registry,
    ) -> Result<Self, Failure> {
        if !options.overlay.is_empty() {
            return Err(Failure::NotLive("--overlay"));
        }
        let player =
            File::open(path).map_err(Into::into).map(BufReader::new).and_then(Player::open);
        let unplayable = |cause| Failure::Unplayable { path: path.to_owned(), cause };
        let mut player = player.map_err(unplayable)?;
        let seat = match &options.player {
            Some(name) => {
                let teams = player.read(0).map_err(unplayable)?.teams;
                let players = (0..=u8::MAX).zip(&teams).skip(1);
                Some(find_player(name, players.map(|(team, info)| (team, info.name.as_str())))?)
            }
            None => player.viewer().map(|team| team.0),
        };
        if player.is_cut_short() {
            console::note(&format!("the recording is cut short after tick {}", player.ticks()[1]));
        }
        let found = origin::find(path, player.content(), &options.folders);
        // The file itself says enough to draw stand-ins.
        let found =
            found.inspect_err(|moved| console::note(&format!("drawing stand-ins: {moved}")));
        let (has_art, folders) = (found.is_ok(), found.unwrap_or_default());
        let inputs = Inputs::new([path], &folders, registry);
        Output::create_all([], &[options.wanted_screenshot(&inputs)], &inputs)?;
        let (path, tick) = (path.to_owned(), player.ticks()[0]);
        Ok(Self { path, tick, seat, player, folders, has_art, cued: None })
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
        let read = match self.seat {
            Some(seat) => self.player.read_as(self.tick, Team(seat)),
            None => self.player.read(self.tick),
        };
        let mut snapshot =
            read.map_err(|cause| Failure::Unplayable { path: self.path.clone(), cause })?;
        if self.cued.replace(snapshot.tick) == Some(snapshot.tick) {
            snapshot.cues = Arc::default();
        }
        Ok(snapshot)
    }
}
