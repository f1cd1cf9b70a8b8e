//! A peer's connection to a match, whether it was there from the start or has come late.

use std::net::UdpSocket;

use phalanx_core::{Command, NamedOrder, Simulation, Team, Ticks};

use crate::guests::Guest;
use crate::member::Member;
use crate::network::PAUSE;
use crate::turn::LONGEST_ORDER;
use crate::{Error, Notice, Seating};

/// Keeps a simulation in step with its peers'.
///
/// It hashes and [checkpoints](Simulation::checkpoint) the world whenever that is
/// [due](Simulation::is_hash_due). Dropping it
/// waits up to 1.5 seconds for the peers to get all that was sent and to let it go.
///
/// # Example
///
/// ```no_run
/// # use phalanx_core::prelude::*;
/// use phalanx_lockstep::{Seating, Session};
/// # fn play(mut sim: Simulation, us: Team, them: Team) -> Result<(), Box<dyn std::error::Error>> {
/// let socket = std::net::UdpSocket::bind("127.0.0.1:7001")?;
/// let seating = Seating::new(us).peer(them, "127.0.0.1:7002".parse()?);
/// let seating = seating.match_key("a long secret that all players know");
/// let mut session = Session::new(socket, &seating, &sim)?;
/// while sim.tick() < Tick(900) {
///     // Pass the player's orders to `session.send` here.
///     session.wait(&mut sim)?;
///     sim.step()?;
/// }
/// session.finish(&mut sim)?;
/// # Ok(()) }
/// ```
pub struct Session {
    part: Part,
    failure: Option<Error>,
}

enum Part {
    Member(Box<Member>),
    Guest(Box<Guest>),
}

impl Session {
    /// Starts to greet the peers through a socket that is bound to the local player's address.
    pub fn new(socket: UdpSocket, seating: &Seating, sim: &Simulation) -> Result<Self, Error> {
        Ok(Self { part: Part::Member(Box::new(Member::new(socket, seating, sim)?)), failure: None })
    }

    /// Comes back to a match that the local player has left or was dropped from, at the same address.
    ///
    /// It blocks until a peer has sent its state, which replaces that of `sim`. That simulation needs only
    /// the match's content and players. The match does not wait for a player who has come back, so
    /// step as fast as you can while there is a [backlog](Self::backlog).
    pub fn rejoin(
        socket: UdpSocket,
        seating: &Seating,
        sim: &mut Simulation,
    ) -> Result<Self, Error> {
        seating.seats.get(seating.local()).ok_or(Error::Invalid(Seating::NO_PLAYER))?;
        Self::as_guest(socket, seating, sim)
    }

    /// Like [`rejoin`](Self::rejoin), to watch with a seating [for an observer](Seating::for_observer).
    /// A peer must have [room](Seating::observers) for one.
    pub fn observe(
        socket: UdpSocket,
        seating: &Seating,
        sim: &mut Simulation,
    ) -> Result<Self, Error> {
        match seating.seats.get(seating.local()) {
            Some(_) => Err(Error::Invalid("an observer's seating has no local player")),
            None => Self::as_guest(socket, seating, sim),
        }
    }

    fn as_guest(socket: UdpSocket, seating: &Seating, sim: &mut Simulation) -> Result<Self, Error> {
        Ok(Self { part: Part::Guest(Box::new(Guest::join(socket, seating, sim)?)), failure: None })
    }

    /// How many ticks after it is sent an order applies. Each 1,024 bytes in line add one more. After
    /// a [rejoin](Self::rejoin), so does the time that it takes to reach the peers.
    pub fn latency(&self) -> Ticks {
        match &self.part {
            Part::Member(it) => it.latency(),
            Part::Guest(it) => it.latency(),
        }
    }

    /// How many ticks the match is ahead of one who has come late.
    pub fn backlog(&self) -> Ticks {
        match &self.part {
            Part::Member(_) => Ticks(0),
            Part::Guest(it) => it.backlog(),
        }
    }

    /// Sends an order of the local player to every peer, this one included.
    pub fn send(&mut self, command: &Command<NamedOrder>) -> Result<(), Error> {
        let bytes = command.to_bytes();
        match &mut self.part {
            _ if bytes.len() > LONGEST_ORDER => {
                return Err(Error::Invalid("an order is at most 1 MiB"));
            }
            Part::Member(it) => it.send(bytes),
            Part::Guest(it) => it.send(bytes)?,
        }
        Ok(())
    }

    /// Tends the network, and never blocks. If it gives true, the next tick's orders have been
    /// given, and the simulation must step once. Call it often: peers go by it that we are alive.
    pub fn poll(&mut self, sim: &mut Simulation) -> Result<bool, Error> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let outcome = match &mut self.part {
            Part::Member(it) => it.poll(sim),
            Part::Guest(it) => it.poll(sim),
        };
        outcome.inspect_err(|error| self.failure = Some(error.clone()))
    }

    /// [Polls](Self::poll) until the simulation must step.
    pub fn wait(&mut self, sim: &mut Simulation) -> Result<(), Error> {
        while !self.poll(sim)? {
            std::thread::sleep(PAUSE);
        }
        Ok(())
    }

    /// The players that the next tick waits for.
    pub fn awaited(&self) -> impl Iterator<Item = Team> + '_ {
        let teams: Vec<_> = match &self.part {
            Part::Member(it) => it.awaited().collect(),
            Part::Guest(it) => it.awaited().collect(),
        };
        teams.into_iter()
    }

    /// What has happened since the last call.
    pub fn notices(&mut self) -> impl Iterator<Item = Notice> + '_ {
        match &mut self.part {
            Part::Member(it) => it.notices.drain(..),
            Part::Guest(it) => it.notices.drain(..),
        }
    }

    /// Waits until the last ticks' hashes are compared too, and leaves. The others may play on. One who
    /// has come late leaves at once.
    pub fn finish(self, sim: &mut Simulation) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)?;
        match self.part {
            Part::Member(it) => it.finish(sim),
            Part::Guest(_) => Ok(()),
        }
    }
}
