//! Where snapshots come from: a simulation, or a file of them.

mod game;
mod playback;
mod timeline;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use phalanx_content::Layer;
use phalanx_core::save::{Recording, SaveError};
use phalanx_core::{Content, Registry};
use phalanx_snapshot::{Snapshot, recording};

pub(super) use self::game::Game;
use self::playback::ViewPlayback;
pub(super) use self::timeline::Input;
use super::Options;
use super::orders;
use crate::failure::Failure;
use crate::load;
use crate::loaded_save::file_failure;

pub(super) enum Source {
    Game(Box<Game>),
    ViewPlayback(Box<ViewPlayback>),
}

impl Source {
    /// A file is told by how it starts, whatever its name.
    pub(super) fn open(options: &Options, registry: &Registry) -> Result<Self, Failure> {
        let is_playable = || options.needs_a_match().map_or(Ok(()), |it| Err(Failure::NotLive(it)));
        // A pipe can be read only once, and so only as a scenario.
        if let Some(path) = options.file.as_deref().filter(|path| path.is_file()) {
            if is_view_recording(path) {
                is_playable()?;
                return Ok(Self::ViewPlayback(Box::new(ViewPlayback::open(
                    path, options, registry,
                )?)));
            }
            match Recording::open(path) {
                Err(SaveError::Foreign(_)) => {}
                opened => {
                    is_playable()?;
                    let game =
                        Game::replay(path, opened.map_err(file_failure(path))?, options, registry)?;
                    return Ok(Self::Game(Box::new(game)));
                }
            }
        }
        Ok(Self::Game(Box::new(Game::start(options, registry)?)))
    }

    /// The folders of its content. None mean the built-in pack.
    pub(super) fn folders(&self) -> &[PathBuf] {
        match self {
            Self::Game(game) => game.folders(),
            Self::ViewPlayback(playback) => &playback.folders,
        }
    }

    /// Where its art is. A view recording whose content is gone has none.
    pub(super) fn layers(&self) -> Vec<Layer> {
        match self {
            Self::ViewPlayback(playback) if !playback.has_art => Vec::new(),
            _ => load::layers(self.folders()),
        }
    }

    pub(super) fn game(&self) -> Option<&Game> {
        match self {
            Self::Game(game) => Some(game),
            Self::ViewPlayback(_) => None,
        }
    }

    pub(super) fn game_mut(&mut self) -> Option<&mut Game> {
        match self {
            Self::Game(game) => Some(game),
            Self::ViewPlayback(_) => None,
        }
    }

    pub(super) fn content(&self) -> Option<&Arc<Content>> {
        self.game().map(|game| game.simulation().content())
    }

    pub(super) fn hash(&self) -> Option<u64> {
        self.game().map(|game| game.simulation().hash())
    }

    pub(super) fn tick(&self) -> u32 {
        match self {
            Self::Game(game) => game.simulation().tick().0,
            Self::ViewPlayback(playback) => playback.tick,
        }
    }

    /// The team that it is seen as, by its number in snapshots.
    pub(super) fn seat(&self) -> Option<u8> {
        match self {
            Self::Game(game) => game.seat().map(|team| team.index() as u8),
            Self::ViewPlayback(playback) => playback.seat,
        }
    }

    pub(super) fn look_as(&mut self, seat: Option<u8>) {
        match self {
            Self::Game(game) => {
                game.look_as(seat.and_then(|seat| orders::team(seat, game.simulation())))
            }
            Self::ViewPlayback(playback) => playback.seat = seat,
        }
    }

    /// The ticks that a recording can seek between, or a live match be wound back to.
    pub(super) fn reach(&self) -> Option<[u32; 2]> {
        self.span().or_else(|| self.game()?.past().ok())
    }

    /// The first and the last tick of a recording.
    pub(super) fn span(&self) -> Option<[u32; 2]> {
        match self {
            Self::Game(game) => game.span(),
            Self::ViewPlayback(playback) => Some(playback.span()),
        }
    }

    /// The tick that its scenario or its recording ends before.
    pub(super) fn end(&self) -> u32 {
        let planned = || self.game().and_then(Game::planned_end);
        self.span().map(|[_, last]| last).or_else(planned).unwrap_or(self.tick())
    }

    /// Goes on by a tick, or gives false if there is none left.
    pub(super) fn step(&mut self) -> Result<bool, Failure> {
        match self {
            Self::Game(game) => game.step(),
            Self::ViewPlayback(playback) => Ok(playback.step()),
        }
    }

    /// Goes as near to a tick as it can. Only a recording can go back.
    pub(super) fn skip_to(&mut self, tick: u32) -> Result<(), Failure> {
        let tick = self.span().map_or(tick, |[first, last]| tick.min(last).max(first));
        match self {
            Self::Game(game) => return game.skip_to(tick),
            Self::ViewPlayback(playback) => playback.tick = tick,
        }
        Ok(())
    }

    pub(super) fn capture(&mut self, snapshot: &mut Snapshot) -> Result<(), Failure> {
        match self {
            Self::Game(game) => game.capture(snapshot),
            Self::ViewPlayback(playback) => *snapshot = playback.read()?,
        }
        Ok(())
    }

    /// Finishes the files that the options ask for.
    pub(super) fn finish(self) -> Result<(), Failure> {
        match self {
            Self::Game(game) => game.finish(),
            Self::ViewPlayback(_) => Ok(()),
        }
    }
}

fn is_view_recording(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(16).read_to_end(&mut start));
    read.is_ok() && recording::is_recording(&start)
}
