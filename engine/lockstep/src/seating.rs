//! Who plays, and from where.

use std::net::SocketAddr;
use std::time::Duration;

use phalanx_core::{Team, Teams};

use crate::Error;

/// The players of a match as one of them sees it. All must list each other, with the same delay.
#[derive(Clone, Debug)]
#[must_use]
pub struct Seating {
    /// In team order, with no address for the local player.
    pub(crate) seats: Vec<(Team, Option<SocketAddr>)>,
    pub(crate) delay: u32,
    pub(crate) timeout: Duration,
    pub(crate) join_timeout: Duration,
}

impl Seating {
    /// The most players that a match may have.
    pub const MOST_PLAYERS: usize = 32;
    /// The longest [delay](Self::delay).
    pub const LONGEST_DELAY: u32 = 15;

    /// Seats the local player, with a delay of 3 ticks and timeouts of 10 and 60 seconds.
    pub fn new(local: Team) -> Self {
        let [timeout, join_timeout] = [10, 60].map(Duration::from_secs);
        Self { seats: vec![(local, None)], delay: 3, timeout, join_timeout }
    }

    /// Seats another player. Its packets must come from this address.
    pub fn peer(mut self, team: Team, address: SocketAddr) -> Self {
        self.seats.push((team, Some(address)));
        self.seats.sort_unstable();
        self
    }

    /// Sets how many ticks a packet may take to arrive before the match has to wait for it.
    pub fn delay(self, delay: u32) -> Self {
        Self { delay, ..self }
    }

    /// Sets how long a peer may be silent before the match goes on without it.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Sets how long to wait for everybody at the start.
    pub fn join_timeout(self, join_timeout: Duration) -> Self {
        Self { join_timeout, ..self }
    }

    pub(crate) fn check(&self, teams: &Teams) -> Result<(), Error> {
        let is_player = |team| teams.players().any(|(each, _)| each == team);
        let clashes = |(index, ours): (usize, &(_, _))| {
            self.seats[..index].iter().any(|theirs| theirs.0 == ours.0 || theirs.1 == ours.1)
        };
        Err(Error::Invalid(match () {
            () if self.seats.len() > Self::MOST_PLAYERS => "a match has at most 32 players",
            () if !(1..=Self::LONGEST_DELAY).contains(&self.delay) => "the delay is 1 to 15 ticks",
            () if !self.seats.iter().all(|seat| is_player(seat.0)) => "only players can be seated",
            () if self.seats.iter().enumerate().any(clashes) => {
                "a player or an address is given twice"
            }
            () => return Ok(()),
        }))
    }
}
