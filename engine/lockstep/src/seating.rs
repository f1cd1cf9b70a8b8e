//! The players of a match, and their addresses.

use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

use phalanx_core::{Team, Teams};

use crate::Error;
use crate::transport::MatchKey;

/// Any longer timeout is as good as this one, whose multiples do not overflow.
const LONGEST_TIMEOUT: Duration = Duration::from_secs(1 << 32);

/// The players of a match as one of them sees it. All must list each other, with the same delay.
///
/// # Example
///
/// ```
/// use phalanx_core::prelude::*;
/// use phalanx_lockstep::Seating;
///
/// let mut sim = Simulation::new(Registry::new().load(&[]), Settings::default())?;
/// let (blue, red) = (sim.add_team("blue", 1)?, sim.add_team("red", 2)?);
///
/// // Blue's machine makes this one. Red's seats red first, and gives blue's address.
/// let seating = Seating::new(blue).peer(red, "127.0.0.1:7002".parse()?).delay(4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Seating {
    /// The players in team order, with no address for the local one.
    pub(crate) seats: Vec<(Team, Option<SocketAddr>)>,
    pub(crate) delay: u32,
    pub(crate) timeout: Duration,
    pub(crate) join_timeout: Duration,
    pub(crate) match_key: MatchKey,
    has_key: bool,
    pub(crate) observers: usize,
}

impl Seating {
    /// The most players that a match may have.
    pub const MOST_PLAYERS: usize = 32;
    /// The longest [delay](Self::delay).
    pub const LONGEST_DELAY: u32 = 15;
    pub(crate) const NO_PLAYER: &str = "the seating has no local player";

    /// Seats the local player, with a delay of 3 ticks, timeouts of 10 and 60 seconds, and no key.
    pub fn new(local: Team) -> Self {
        Self { seats: vec![(local, None)], ..Self::for_observer() }
    }

    /// Like [`new`](Self::new), for one who only [watches](crate::Session::observe). It need list only
    /// some of the players.
    pub fn for_observer() -> Self {
        let [timeout, join_timeout] = [10, 60].map(Duration::from_secs);
        let match_key = MatchKey::new(&[]);
        Self {
            seats: Vec::new(),
            delay: 3,
            timeout,
            join_timeout,
            match_key,
            has_key: false,
            observers: 0,
        }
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

    /// Sets how long a peer may be silent, or its turn may fail to arrive, before a majority goes
    /// on without it. If the players give different timeouts, the shortest holds for all.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: timeout.min(LONGEST_TIMEOUT), ..self }
    }

    /// Sets how long to wait for everybody at the start.
    pub fn join_timeout(self, join_timeout: Duration) -> Self {
        Self { join_timeout, ..self }
    }

    /// Sets a secret that every player must know to join. An empty key is the same as none.
    ///
    /// Without one the match is still encrypted, but whoever can receive at a peer's address can
    /// take its place. Such a person can also test guesses at the key, so make it long and random.
    pub fn match_key(self, key: impl AsRef<[u8]>) -> Self {
        Self { match_key: MatchKey::new(key.as_ref()), has_key: !key.as_ref().is_empty(), ..self }
    }

    /// Lets so many observers watch through this peer, from any address. They see everything, so this
    /// needs a [match key](Self::match_key).
    pub fn observers(self, observers: usize) -> Self {
        Self { observers, ..self }
    }

    /// The address at each seat. The local player has none.
    pub(crate) fn addresses(&self) -> impl Iterator<Item = Option<SocketAddr>> {
        self.seats.iter().map(|&(_, address)| address)
    }

    /// The local player's seat. For an observer it is one past the last.
    pub(crate) fn local(&self) -> usize {
        self.seats.iter().take_while(|(_, address)| address.is_some()).count()
    }

    /// Checks that packets could pass between each peer and a socket that is bound to `local`.
    fn check_addresses(&self, local: SocketAddr, teams: &Teams) -> Result<(), Error> {
        // An IPv4 address that is written as IPv6 is a third kind, which reaches neither.
        let kind = |address: SocketAddr| (address.is_ipv4(), address.ip().to_canonical().is_ipv4());
        for (team, address) in self.seats.iter().filter_map(|&(team, at)| Some((team, at?))) {
            if kind(address) != kind(local) {
                let player = teams.get(team).name().to_owned();
                return Err(Error::MixedAddresses { player, address, local });
            } else if address.ip().is_unspecified() || address.port() == 0 {
                return Err(Error::Invalid("a peer's address must name one host and one port"));
            } else if address == local {
                return Err(Error::Invalid("a peer's address is the one that we listen on"));
            }
        }
        Ok(())
    }

    pub(crate) fn check(&self, socket: &UdpSocket, teams: &Teams) -> Result<(), Error> {
        self.check_seats(teams)?;
        self.check_addresses(
            socket.local_addr().map_err(|error| Error::Socket(error.into()))?,
            teams,
        )
    }

    fn check_seats(&self, teams: &Teams) -> Result<(), Error> {
        let is_player = |team| teams.players().any(|(each, _)| each == team);
        let clashes = |(index, ours): (usize, &(_, _))| {
            self.seats[..index].iter().any(|theirs| theirs.0 == ours.0 || theirs.1 == ours.1)
        };
        Err(Error::Invalid(match () {
            () if self.seats.len() > Self::MOST_PLAYERS => "a match has at most 32 players",
            () if !(1..=Self::LONGEST_DELAY).contains(&self.delay) => "the delay is 1 to 15 ticks",
            () if self.seats.is_empty() => "an observer needs a player to watch through",
            () if self.observers > 0 && !self.has_key => "letting observers in needs a match key",
            () if self.timeout.is_zero() => "the timeout must be above 0",
            () if !self.seats.iter().all(|seat| is_player(seat.0)) => "only players can be seated",
            () if self.seats.iter().enumerate().any(clashes) => {
                "a player or an address is given twice"
            }
            () => return Ok(()),
        }))
    }
}
