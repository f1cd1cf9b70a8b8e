//! The first block of a save or a recording.

use std::collections::BTreeMap;
use std::sync::Arc;

use phalanx_ecs::State;
use phalanx_ecs::state::{ReadError, Sink, Source};

use super::blocks::Tag;
use crate::base::{Edition, Tick};
use crate::sim::Simulation;

/// Text that a game keeps in a file, by key: a title, say, or where the content is.
pub type Notes = BTreeMap<String, String>;

#[derive(Clone)]
pub(crate) struct Header {
    /// The release that wrote it, for people to read.
    release: String,
    pub(crate) tick: Tick,
    pub(crate) edition: Arc<Edition>,
    pub(super) notes: Notes,
}

impl Header {
    pub(super) const TAG: Tag = *b"HEAD";

    pub(crate) fn of(simulation: &Simulation) -> Self {
        Self {
            release: env!("CARGO_PKG_VERSION").to_owned(),
            tick: simulation.tick(),
            edition: Arc::clone(simulation.content().edition()),
            notes: Notes::new(),
        }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        bytes.text(&self.release);
        self.tick.0.write(&mut bytes);
        self.edition.rules.write(&mut bytes);
        self.edition.definitions.write(&mut bytes);
        self.notes.write(&mut bytes);
        self.edition.code.iter().for_each(|code| code.write(&mut bytes));
        bytes
    }

    pub(super) fn read(source: &mut Source<'_>) -> Result<Self, ReadError> {
        let (release, tick, rules, definitions, notes) = State::read(source)?;
        let code = (!source.is_empty()).then(|| State::read(source)).transpose()?;
        let edition = Arc::new(Edition { rules, definitions, code });
        Ok(Self { release, tick: Tick(tick), edition, notes })
    }
}
