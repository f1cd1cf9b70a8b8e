//! Why a save or a recording cannot be used.

use std::io;

use phalanx_ecs::state::ReadError;

use crate::base::{Error, Tick, abridged};

/// A failure to read, write, load or replay.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The system could not read or write.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It does not start as this sort of file does.
    #[error("it is not a Phalanx {0}")]
    Foreign(&'static str),
    /// A later release wrote it, in a way that this one cannot read.
    #[error("it needs a newer release of Phalanx, since it has {0}")]
    Newer(String),
    /// Its end is missing.
    #[error("it is cut short")]
    Truncated,
    /// A checksum is wrong, or the data contradicts itself.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// A recording was made with other content. These definitions differ.
    #[error("it was recorded with other content: {}", abridged(.0))]
    OtherContent(Vec<String>),
    /// A recording was made under other rules. These versions differ.
    #[error("it cannot be verified, since it was recorded under other rules: {}", abridged(.0))]
    OtherRules(Vec<String>),
    /// A replay has left its recording.
    #[error("the hash before tick {} is {replayed:016x}, but {recorded:016x} was recorded", before.0)]
    Desync {
        /// The first tick that would start from the wrong state.
        before: Tick,
        /// The hash in the recording.
        recorded: u64,
        /// The hash of the replay.
        replayed: u64,
    },
    /// A simulation is not at a tick that its recorder or its replay can go on from.
    #[error("tick {} is outside the recording", .0.0)]
    OutOfStep(Tick),
    /// The simulation refused.
    #[error(transparent)]
    Simulation(#[from] Error),
}

impl From<ReadError> for SaveError {
    fn from(error: ReadError) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl SaveError {
    pub(crate) fn damaged(what: impl std::fmt::Display) -> Self {
        Self::Damaged(what.to_string())
    }
}
