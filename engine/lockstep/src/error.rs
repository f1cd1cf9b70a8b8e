//! Why a match cannot start or go on.

use std::io;
use std::sync::Arc;

use phalanx_core::Tick;

/// A failure of a [`Session`](crate::Session). Players are given by name.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument or a call makes no sense.
    #[error("{0}")]
    Invalid(&'static str),
    /// The socket cannot be used.
    #[error("cannot use the socket: {0}")]
    Socket(#[source] Arc<io::Error>),
    /// These players did not join in time.
    #[error("no answer from {}", .0.join(", "))]
    NoAnswer(Vec<String>),
    /// A peer is not set up for the same match. No tick has run.
    #[error("{player} has {difference}")]
    Mismatch {
        /// The peer.
        player: String,
        /// What it has that we do not, such as other content.
        difference: String,
    },
    /// Hashes differ. The simulation has been put back to the first state that does, on every
    /// peer, so that saves of it can be [compared](phalanx_core::save::Save::diff).
    #[error("out of sync with {} before tick {}", players.join(", "), before.0)]
    Desync {
        /// The first tick that would start from different states.
        before: Tick,
        /// Those whose hash is not ours.
        players: Vec<String>,
    },
    /// The simulation has stopped.
    #[error(transparent)]
    Simulation(#[from] phalanx_core::Error),
}
