//! Why a match cannot start or go on.

use std::io;
use std::net::SocketAddr;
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
    /// The encryption cannot be set up.
    #[error("cannot set up the encryption: {0}")]
    Encryption(String),
    /// One address is IPv4 and the other IPv6, so that no packet could pass between them.
    #[error(
        "{player} is at {address} and we listen on {local}, which mixes IPv4 and IPv6; \
         give all players addresses of one kind"
    )]
    MixedAddresses {
        /// The name of the peer's player.
        player: String,
        /// The address that was given for the peer.
        address: SocketAddr,
        /// The address that the socket is bound to.
        local: SocketAddr,
    },
    /// These players did not join in time, and whoever answered in their place had another
    /// [match key](crate::Seating::match_key).
    #[error(
        "the match key of {} is not the same as ours; all players must give the same key, or none",
        .0.join(", ")
    )]
    WrongKey(Vec<String>),
    /// These players did not join in time.
    #[error("no answer from {}", .0.join(", "))]
    NoAnswer(Vec<String>),
    /// A peer is not set up for the same match. No tick has run.
    #[error("{player} has {difference}")]
    Mismatch {
        /// The name of the peer's player.
        player: String,
        /// What it has that we do not, such as other content.
        difference: String,
    },
    /// Hashes differ. The simulation has been put back to the first state that does, on every
    /// peer, so that saves of it can be [compared](phalanx_core::save::Save::diff).
    #[error("out of sync with {} before tick {}", players.join(", "), before.0)]
    Desync {
        /// The first tick that was [hashed](phalanx_core::Simulation::is_hash_due) and would start from different states.
        before: Tick,
        /// The players whose hash is not ours.
        players: Vec<String>,
    },
    /// The local player is no longer in the match. The others may be playing on.
    #[error("this player was dropped from the match before tick {}: {reason}", before.0)]
    Dropped {
        /// The tick that could not run.
        before: Tick,
        /// How that came about.
        reason: DropReason,
    },
    /// The simulation has stopped.
    #[error(transparent)]
    Simulation(#[from] phalanx_core::Error),
}

impl Error {
    pub(crate) const STEP_ONCE: &str = "the simulation must step once for each successful poll";
}

/// Why the local player was [dropped](Error::Dropped).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DropReason {
    /// The others have said that they go on without it.
    #[error("a connection to it timed out, and the match went on without it")]
    Removed,
    /// No majority of the players, with this one among them, can all reach each other.
    #[error("it lost touch with the majority of the players")]
    NoMajority,
    /// It did not poll for longer than the timeout, and the only other player no longer answers.
    #[error("it stood still for longer than the timeout, and the other player did not wait")]
    Suspended,
    /// The players answer, but have neither sent their turns nor agreed on who goes on.
    #[error("the match made no progress for several times the timeout")]
    NoProgress,
    /// It had come late, and all the players that it followed have left or fallen silent.
    #[error("the players that it followed have left")]
    NoHost,
}
