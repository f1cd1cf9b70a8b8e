//! The options that join a match in lockstep.

use std::net::{SocketAddr, ToSocketAddrs, UdpSocket};
use std::time::Duration;

use clap::value_parser;
use phalanx_core::content::Problem;
use phalanx_core::{Simulation, Team};
use phalanx_lockstep::{Seating, Session};

use crate::failure::Failure;

#[derive(clap::Args)]
#[command(next_help_heading = "Lockstep")]
pub(crate) struct Peers {
    /// Play this player, in lockstep with the peers
    #[arg(long, value_name = "NAME", requires = "listen")]
    pub(crate) player: Option<String>,
    /// The local player's address, such as 192.168.0.7:7000
    #[arg(long, value_name = "ADDRESS", value_parser = address, requires_all = ["player", "peer"])]
    listen: Option<SocketAddr>,
    /// Another player, and where it listens. Repeat it for each
    #[arg(long, value_name = "NAME=ADDRESS", value_parser = peer, requires = "listen")]
    peer: Vec<(String, SocketAddr)>,
    /// How many ticks a packet may take before the match waits for it. All peers must agree
    #[arg(long, value_name = "TICKS", default_value_t = 3, requires = "listen")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Seating::LONGEST_DELAY)))]
    delay: u32,
    /// Go on without a peer that is silent for this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    #[arg(requires = "listen")]
    timeout: Duration,
    /// Give up if a peer has not joined after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    #[arg(requires = "listen")]
    join_timeout: Duration,
}

impl Peers {
    /// The names of the players that take part, the local one first.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.player.iter().chain(self.peer.iter().map(|(name, _)| name)).map(String::as_str)
    }

    /// Starts to greet the peers, if there are any. It also gives the local player's team.
    pub(crate) fn join(&self, simulation: &Simulation) -> Result<Option<(Session, Team)>, Failure> {
        let (Some(player), Some(address)) = (&self.player, self.listen) else { return Ok(None) };
        let local = team(simulation, player)?;
        let mut seating = Seating::new(local).delay(self.delay).timeout(self.timeout);
        for (name, address) in &self.peer {
            seating = seating.peer(team(simulation, name)?, *address);
        }
        let socket =
            UdpSocket::bind(address).map_err(|cause| Failure::Listen { address, cause })?;
        let session = Session::new(socket, &seating.join_timeout(self.join_timeout), simulation)?;
        Ok(Some((session, local)))
    }
}

fn team(simulation: &Simulation, name: &str) -> Result<Team, Failure> {
    let players = || simulation.teams().players();
    players().find(|(_, player)| player.name() == name).map(|(team, _)| team).ok_or_else(|| {
        let problem = Problem::error(format!("unknown player `{name}`"));
        Failure::UnknownName(problem.suggest(name, players().map(|(_, player)| player.name())))
    })
}

fn address(text: &str) -> Result<SocketAddr, String> {
    let first = text.to_socket_addrs().map_err(|error| error.to_string())?.next();
    first.ok_or_else(|| "the name has no address".to_owned())
}

fn peer(text: &str) -> Result<(String, SocketAddr), String> {
    let (name, place) = text.rsplit_once('=').ok_or("expected something like red=10.0.0.2:7000")?;
    Ok((name.to_owned(), address(place)?))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
