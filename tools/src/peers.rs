//! Joins a match in lockstep. The command that has these options also has a `--player`.

use std::net::{SocketAddr, ToSocketAddrs, UdpSocket};
use std::time::Duration;

use clap::builder::NonEmptyStringValueParser;
use clap::value_parser;
use phalanx_content::Problem;
use phalanx_core::save::Notes;
use phalanx_core::{Simulation, Team};
use phalanx_lockstep::{Error, Notice, Seating, Session};
use phalanx_rts::players::unseat;

use crate::failure::Failure;
use crate::recorders::FinalSave;
use crate::{console, interrupt};

#[derive(clap::Args)]
#[command(next_help_heading = "Lockstep")]
#[command(group = clap::ArgGroup::new("part").args(["player", "observe"]))]
pub(crate) struct Peers {
    /// The local player's address, such as 192.168.0.7:7000
    #[arg(long, value_name = "ADDRESS", value_parser = addresses, requires_all = ["part", "peer"])]
    listen: Option<Addresses>,
    /// Another player, and where it listens. Repeat it for each
    #[arg(long, value_name = "NAME=ADDRESS", value_parser = peer, requires = "listen")]
    peer: Vec<(String, Addresses)>,
    /// A secret that every player must give to join. Make it long and random
    #[arg(long, value_name = "KEY", value_parser = NonEmptyStringValueParser::new())]
    #[arg(requires = "listen")]
    match_key: Option<String>,
    /// Come back to a match that this player has left or was dropped from
    #[arg(long, requires_all = ["listen", "player"])]
    rejoin: bool,
    /// Watch a match that has begun, instead of playing
    #[arg(long, requires = "listen")]
    observe: bool,
    /// Let so many observers watch through this peer
    #[arg(long, value_name = "N", default_value_t = 0, requires = "match_key", conflicts_with_all = ["rejoin", "observe"])]
    observers: u8,
    /// How many ticks a packet may take before the match waits for it. All peers must agree
    #[arg(long, value_name = "TICKS", default_value_t = 3, requires = "listen")]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(Seating::LONGEST_DELAY)))]
    delay: u32,
    /// Drop a peer that is silent, or whose orders do not arrive, for this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    #[arg(requires = "listen")]
    timeout: Duration,
    /// Give up if a peer has not joined after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    #[arg(requires = "listen")]
    join_timeout: Duration,
}

/// What a host name stands for. There is at least one.
#[derive(Clone)]
struct Addresses(Vec<SocketAddr>);

impl Addresses {
    /// The first that is IPv4 if `other` is, and IPv6 if `other` is.
    fn matching(&self, other: SocketAddr) -> Option<SocketAddr> {
        self.0.iter().copied().find(|address| address.is_ipv4() == other.is_ipv4())
    }
}

impl Peers {
    /// The names of the other players.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.peer.iter().map(|(name, _)| name.as_str())
    }

    /// Whether it joins a match that has begun.
    pub(crate) fn is_late(&self) -> bool {
        self.rejoin || self.observe
    }

    /// Starts to greet the peers, if there are any. The notes are for a save after a desync.
    pub(crate) fn join(
        &self,
        player: Option<&str>,
        simulation: &mut Simulation,
        notes: Notes,
    ) -> Result<Option<OnlineMatch>, Failure> {
        let Some(Addresses(own)) = &self.listen else { return Ok(None) };
        // A name may stand for addresses of both kinds, of which we need one that all share.
        let suits_all = |own| self.peer.iter().all(|(_, theirs)| theirs.matching(own).is_some());
        let address = own.iter().copied().find(|&own| suits_all(own)).unwrap_or(own[0]);
        let local = player.map(|name| team(simulation, name)).transpose()?;
        let seating = local.map_or_else(Seating::for_observer, Seating::new);
        let mut seating =
            seating.delay(self.delay).timeout(self.timeout).observers(self.observers.into());
        for name in self.names().chain(player) {
            unseat(simulation, team(simulation, name)?);
        }
        for (name, theirs) in &self.peer {
            let theirs = theirs.matching(address).unwrap_or(theirs.0[0]);
            seating = seating.peer(team(simulation, name)?, theirs);
        }
        if let Some(key) = &self.match_key {
            seating = seating.match_key(key);
        }
        let socket =
            UdpSocket::bind(address).map_err(|cause| Failure::Listen { address, cause })?;
        let seating = seating.join_timeout(self.join_timeout);
        let session = match (self.rejoin, self.observe) {
            (true, _) => Session::rejoin(socket, &seating, simulation)?,
            (_, true) => Session::observe(socket, &seating, simulation)?,
            _ => Session::new(socket, &seating, simulation)?,
        };
        if self.is_late() {
            console::note(&format!("joined the match before tick {}", simulation.tick().0));
        }
        let desync_saver = DesyncSaver { local: local.unwrap_or(Team::NEUTRAL), notes };
        Ok(Some(OnlineMatch {
            session,
            desync_saver,
            is_ready: false,
            has_begun: false,
            left: Vec::new(),
        }))
    }
}

/// A match that has been joined.
pub(crate) struct OnlineMatch {
    pub(crate) session: Session,
    desync_saver: DesyncSaver,
    /// Whether the next tick's orders are given.
    is_ready: bool,
    has_begun: bool,
    left: Vec<(String, u32)>,
}

impl OnlineMatch {
    /// Tells whether the next tick can run.
    pub(crate) fn poll(&mut self, simulation: &mut Simulation) -> Result<bool, Failure> {
        if !self.is_ready {
            let outcome = self.session.poll(simulation);
            self.is_ready =
                outcome.map_err(|error| self.desync_saver.explain(error, simulation))?;
            self.report_notices(simulation);
        }
        Ok(self.is_ready)
    }

    /// Waits until it can, and it must then. Gives false if Ctrl-C comes first.
    pub(crate) fn await_tick(&mut self, simulation: &mut Simulation) -> Result<bool, Failure> {
        while !self.poll(simulation)? {
            if interrupt::is_requested() {
                return Ok(false);
            }
            std::thread::sleep(Duration::from_micros(500));
        }
        (self.is_ready, self.has_begun) = (false, true);
        Ok(true)
    }

    /// Compares the last hashes, and gives the name and the tick of each player who left early.
    pub(crate) fn finish(self, simulation: &mut Simulation) -> Result<Vec<(String, u32)>, Failure> {
        // After Ctrl-C the others go on, so there are no last hashes to compare.
        if self.has_begun && !interrupt::is_requested() {
            let outcome = self.session.finish(simulation);
            outcome.map_err(|error| self.desync_saver.explain(error, simulation))?;
        }
        Ok(self.left)
    }

    fn report_notices(&mut self, simulation: &Simulation) {
        let (name, tick) = (|team| simulation.teams().get(team).name(), simulation.tick().0);
        for notice in self.session.notices() {
            match notice {
                Notice::Left(team) => {
                    console::note(&format!("{} has left, before tick {tick}", name(team)));
                    self.left.push((name(team).to_owned(), tick));
                }
                Notice::Rejoined(team) => {
                    console::note(&format!("{} is back, before tick {tick}", name(team)));
                    self.left.retain(|it| it.0 != name(team));
                }
                Notice::Observer(address) => {
                    console::note(&format!("an observer at {address} is watching"))
                }
                Notice::Refused(team, why) => {
                    console::note(&format!("refused from {} in tick {tick}: {why}", name(team)));
                }
                Notice::WrongKey(team) => console::note(&format!(
                    "the match key of {} is not the same as ours; waiting for it to try again",
                    name(team)
                )),
                _ => {}
            }
        }
    }
}

struct DesyncSaver {
    local: Team,
    notes: Notes,
}

impl DesyncSaver {
    /// After a desync, saves the first state that differs.
    fn explain(&self, error: Error, simulation: &Simulation) -> Failure {
        let Error::Desync { before, .. } = error else { return error.into() };
        let path = format!("desync-{}-player{}.save", before.0, self.local.index()).into();
        let save = FinalSave { path, notes: self.notes.clone() };
        match save.write(simulation) {
            Ok(()) => Failure::Desync { cause: error.into(), save: save.path },
            Err(failure) => {
                console::note(&failure.to_string());
                error.into()
            }
        }
    }
}

fn team(simulation: &Simulation, name: &str) -> Result<Team, Failure> {
    let players = || simulation.teams().players();
    players().find(|(_, player)| player.name() == name).map(|(team, _)| team).ok_or_else(|| {
        let problem = Problem::error(format!("unknown player `{name}`"));
        Failure::Problem(problem.suggest(name, players().map(|(_, player)| player.name())))
    })
}

fn addresses(text: &str) -> Result<Addresses, String> {
    let all: Vec<_> = text.to_socket_addrs().map_err(|error| error.to_string())?.collect();
    if all.is_empty() { Err("the name has no address".to_owned()) } else { Ok(Addresses(all)) }
}

fn peer(text: &str) -> Result<(String, Addresses), String> {
    let (name, place) = text.rsplit_once('=').ok_or("expected something like red=10.0.0.2:7000")?;
    Ok((name.to_owned(), addresses(place)?))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds above 0")
}
