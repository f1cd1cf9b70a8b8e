//! What peers compare before the first tick.

use std::collections::BTreeMap;
use std::time::Duration;

use phalanx_core::{Simulation, Team};
use serde::{Deserialize, Serialize};

use crate::turn::Piece;
use crate::{Error, Seating};

/// Raise it with each change to a turn, a greeting, a status or to the bytes of an order.
const PROTOCOL: u32 = 3;

#[derive(Serialize, Deserialize)]
pub(crate) struct Greeting {
    protocol: u32,
    rules: BTreeMap<String, u32>,
    code: u64,
    fingerprint: u64,
    delay: u32,
    seats: Vec<u8>,
    sender: u8,
    /// The match goes by the shortest, since a vote needs all to judge their links alike.
    pub(crate) timeout: Duration,
    /// That of the world at the start.
    pub(crate) hash: u64,
}

impl Greeting {
    pub(crate) fn new(seating: &Seating, sender: Team, simulation: &Simulation) -> Self {
        let edition = simulation.content().edition();
        Self {
            protocol: PROTOCOL,
            rules: edition.rules().clone(),
            code: edition.code_fingerprint(),
            fingerprint: edition.fingerprint(),
            delay: seating.delay,
            seats: seating.seats.iter().map(|(team, _)| team.index() as u8).collect(),
            sender: sender.index() as u8,
            timeout: seating.timeout,
            hash: simulation.hash(),
        }
    }

    pub(crate) fn to_piece(&self) -> Result<Piece, Error> {
        let piece = bincode::serialize(self).ok().and_then(|all| all.as_slice().try_into().ok());
        piece.ok_or(Error::Invalid("the names of the rules are too long to send"))
    }

    /// Reads a peer's greeting, or says what that peer has that does not go with this one.
    pub(crate) fn answer(&self, peer: Team, piece: &[u8]) -> Result<Self, String> {
        let theirs = Self::read(piece)?;
        theirs.compare_game(self)?;
        Err(match () {
            () if theirs.delay != self.delay => {
                format!("a delay of {} against our {}", theirs.delay, self.delay)
            }
            () if theirs.seats != self.seats => "another list of players".to_owned(),
            () if usize::from(theirs.sender) != peer.index() => {
                "another player at its address".to_owned()
            }
            () => return Ok(theirs),
        })
    }

    /// The index of the player that a guest says it is, or what we have that it does not.
    pub(crate) fn answer_guest(&self, piece: &[u8]) -> Result<usize, String> {
        let theirs = Self::read(piece)?;
        self.compare_game(&theirs).map(|()| theirs.sender.into())
    }

    fn read(piece: &[u8]) -> Result<Self, &'static str> {
        let greeting = bincode::deserialize(piece).ok().filter(|it: &Self| it.protocol == PROTOCOL);
        greeting.ok_or("another version of the protocol")
    }

    /// Says what this one has that the reader's does not.
    fn compare_game(&self, readers: &Self) -> Result<(), String> {
        let [then, now] = [self, readers].map(|each| (&each.rules, each.fingerprint));
        Err(match () {
            () if then.0 != now.0 => format!("other rules: {:?} against our {:?}", then.0, now.0),
            () if self.code != readers.code => "other module classes, orders or state".to_owned(),
            () if then.1 != now.1 => {
                format!("other content: fingerprint {:016x} against our {:016x}", then.1, now.1)
            }
            () => return Ok(()),
        })
    }
}
