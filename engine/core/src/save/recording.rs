//! A recording that has been opened.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use phalanx_ecs::State;
use phalanx_ecs::state::Symbols;

use super::blocks::{Format, Reader, Tag, decode};
use super::{Header, Notes, Save, SaveError, Series};
use crate::base::{Edition, Tick, Ticks};

pub(super) const FORMAT: Format = Format { name: "recording", signature: *b"\x89PHXR\r\n\x1a" };
/// A save that the ticks before it lead to.
pub(super) const CHECKPOINT: Tag = *b"SAVE";
/// A save that the ticks before it do not lead to, since the game changed the world.
pub(super) const JUMP: Tag = *b"JUMP";
pub(super) const TICK: Tag = *b"TICK";
/// A tick without its hash.
pub(super) const STEP: Tag = *b"STEP";
/// The hash after the tick before it.
pub(super) const HASH: Tag = *b"hash";
/// The events of the changes that led to the save before it.
pub(super) const EVENTS: Tag = *b"evnt";

trait Input: Read + Seek + Send {}

impl<T: Read + Seek + Send> Input for T {}

/// What a [`Recorder`](super::Recorder) wrote. A [`Replay`](super::Replay) plays it.
///
/// Its hashes and orders are in memory, and a checkpoint is read when it is needed.
pub struct Recording {
    input: Box<dyn Input>,
    header: Header,
    /// The names that the orders refer to.
    pub(super) symbols: Symbols,
    turns: Vec<Turn>,
    /// The saves inside it, in the order of their ticks. The first is the start.
    pub(super) stops: Vec<Stop>,
    is_whole: bool,
}

pub(super) struct Turn {
    pub(super) orders: Vec<Series>,
    /// The hash of the state after the tick, if that was taken.
    hash: Option<u64>,
}

/// A save inside a recording.
#[derive(Clone)]
pub(super) struct Stop {
    pub(super) tick: Tick,
    pub(super) hash: u64,
    pub(super) is_jump: bool,
    pub(super) events: Option<Arc<[Series]>>,
    bytes: Range<u64>,
}

impl Recording {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        Self::read(BufReader::new(File::open(path)?))
    }

    /// Checks all of a stream, from its start. If the end is missing, the ticks before the cut
    /// count.
    pub fn read(mut input: impl Read + Seek + Send + 'static) -> Result<Self, SaveError> {
        input.rewind()?;
        let mut reader = Reader::new(FORMAT, &mut input)?;
        let (_, header) = reader.next(&[Header::TAG])?.ok_or(SaveError::Truncated)?;
        let header = decode(&header, Header::read)?;
        let (mut turns, mut stops) = (Vec::new(), Vec::<Stop>::new());
        let is_whole = loop {
            let (tag, payload) = match reader.next(&[CHECKPOINT, JUMP, TICK, STEP, HASH, EVENTS]) {
                Ok(Some(block)) => block,
                Ok(None) => break true,
                Err(SaveError::Truncated) => break false,
                Err(error) => return Err(error),
            };
            if tag == EVENTS {
                let stop = stops.last_mut().ok_or(SaveError::damaged("it lacks its start"))?;
                stop.events = Some(read_list(&payload)?.into());
                continue;
            }
            if tag == STEP {
                turns.push(Turn { orders: read_list(&payload)?, hash: None });
                continue;
            }
            let hash = decode(&payload, u64::read)?;
            if tag == TICK {
                turns.push(Turn { orders: read_list(&payload[8..])?, hash: Some(hash) });
            } else if tag == HASH {
                turns.last_mut().ok_or(SaveError::damaged("a hash has no tick"))?.hash = Some(hash);
            } else {
                let tick = header.tick + Ticks(turns.len() as u32);
                let bytes = reader.offset + 8 - payload.len() as u64..reader.offset;
                stops.push(Stop { tick, hash, is_jump: tag == JUMP, events: None, bytes });
            }
        };
        let start = stops.first().filter(|start| start.tick == header.tick && !start.is_jump);
        let symbols = start.ok_or(SaveError::Truncated)?.read(&mut input)?.symbols;
        Ok(Self { input: Box::new(input), header, symbols, turns, stops, is_whole })
    }

    /// The ticks that it holds.
    pub fn ticks(&self) -> Range<Tick> {
        self.header.tick..self.header.tick + Ticks(self.turns.len() as u32)
    }

    /// Whether its recorder finished, rather than being cut short.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Whether it has the events from before its first tick. One of the first release does not.
    pub fn has_starting_events(&self) -> bool {
        self.stops.first().is_some_and(|start| start.events.is_some())
    }

    /// The rules and the content that it was made with.
    pub fn edition(&self) -> &Edition {
        &self.header.edition
    }

    /// What the game has noted in it.
    pub fn notes(&self) -> &Notes {
        &self.header.notes
    }

    /// The hash that the tick before this one left, or for the first tick that of the start.
    /// A large world has [only some](crate::Simulation::is_hash_due).
    pub fn hash_before(&self, tick: Tick) -> Option<u64> {
        match tick.0.checked_sub(self.header.tick.0)? {
            0 => self.stops.first().map(|start| start.hash),
            later => self.turns.get(later as usize - 1)?.hash,
        }
    }

    /// The latest tick, up to this one, that a [seek](super::Replay::seek) reaches by only loading.
    pub fn checkpoint_before(&self, tick: Tick) -> Tick {
        let checkpoint = self.stops.iter().rfind(|stop| stop.tick <= tick && !stop.is_jump);
        checkpoint.map_or(self.header.tick, |stop| stop.tick)
    }

    /// The first tick before which both have a hash, and not the same one.
    pub fn first_difference(&self, other: &Self) -> Option<Tick> {
        let (ours, theirs) = (self.ticks(), other.ticks());
        let shared = ours.start.max(theirs.start).0..=ours.end.min(theirs.end).0;
        let differs = |&tick: &Tick| {
            self.hash_before(tick).zip(other.hash_before(tick)).is_some_and(|(a, b)| a != b)
        };
        shared.map(Tick).find(differs)
    }

    pub(super) fn turn(&self, tick: Tick) -> Option<&Turn> {
        self.turns.get(tick.0.checked_sub(self.header.tick.0)? as usize)
    }

    pub(super) fn save_at(&mut self, stop: &Stop) -> Result<Save, SaveError> {
        stop.read(&mut self.input)
    }
}

impl Stop {
    fn read(&self, input: &mut (impl Read + Seek)) -> Result<Save, SaveError> {
        input.seek(SeekFrom::Start(self.bytes.start))?;
        let save = Save::read(input.take(self.bytes.end - self.bytes.start))?;
        match save.tick() == self.tick {
            true => Ok(save),
            false => Err(SaveError::damaged("a checkpoint is of the wrong tick")),
        }
    }
}

fn read_list(bytes: &[u8]) -> Result<Vec<Series>, SaveError> {
    let all: Vec<_> = decode(bytes, |source| {
        source.list(|source| source.count().and_then(|length| source.take(length)).map(Vec::from))
    })?;
    all.into_iter().map(Series::from_bytes).collect()
}
