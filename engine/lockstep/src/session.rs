//! One peer's part in a match.
//!
//! Before each tick a peer sends a turn, and takes everybody's turns from `delay` ticks earlier.
//! A peer that vanishes may have got its last turns to some of the others only. So with three or
//! more, a turn's orders wait until all have sent a later turn, which shows that they have it
//! too. Thus no peer ever gives an order that the others might go on without.

use std::collections::VecDeque;
use std::net::UdpSocket;
use std::time::{Duration, Instant};

use phalanx_core::save::Checkpoint;
use phalanx_core::{Command, NamedOrder, OrderError, Simulation, Team, Tick, Ticks};

use crate::greeting::Greeting;
use crate::network::{Network, PAUSE, Round};
use crate::seats::Seats;
use crate::turn::{LONGEST_ORDER, Stream, Turn};
use crate::{Error, Seating};

/// Something to tell the player. Once the match has begun, all peers learn it before the same tick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// A player has finished or was dropped. Its objects stay, and get no more orders.
    Left(Team),
    /// What a player sent was not accepted as an order.
    Refused(Team, OrderError),
    /// Somebody at a player's address has tried to join with another match key. The session goes
    /// on waiting for that player, until the join timeout.
    WrongKey(Team),
}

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
    network: Network,
    players: Vec<Player>,
    local: usize,
    delay: u32,
    /// Ours, until everybody's has come.
    greeting: Option<Greeting>,
    started: Instant,
    join_timeout: Duration,
    /// The seats whose wrong key there has been a notice of.
    wrong_keys: Seats,
    /// The tick that the simulation must be at, and whether our turn for it is sent.
    next: (Tick, bool),
    unsent: Stream,
    /// The states whose hashes are on their way, oldest first, and one to use again.
    unconfirmed: VecDeque<Checkpoint>,
    spare: Option<Checkpoint>,
    /// The rounds whose orders are not yet given, and how many of them must stay.
    held: VecDeque<Round>,
    hold: usize,
    notices: Vec<Notice>,
    failure: Option<Error>,
}

struct Player {
    team: Team,
    name: String,
    orders: Stream,
    has_left: bool,
}

impl Session {
    /// Starts to greet the peers through a socket that is bound to the local player's address.
    pub fn new(socket: UdpSocket, seating: &Seating, sim: &Simulation) -> Result<Self, Error> {
        seating.check(sim.teams())?;
        let address = socket.local_addr().map_err(|error| Error::Socket(error.into()))?;
        seating.check_addresses(address, sim.teams())?;
        let local = seating.local();
        let greeting = Greeting::new(seating, seating.seats[local].0, sim);
        let first = Turn { piece: greeting.to_piece()?, ..Turn::default() };
        let mut network = Network::new(socket, seating)?;
        network.send(first);
        (0..seating.delay).for_each(|_| network.send(Turn::default()));

        let players = seating.seats.iter().map(|&(team, _)| {
            let name = sim.teams().get(team).name().to_owned();
            Player { team, name, orders: Stream::default(), has_left: false }
        });
        Ok(Self {
            network,
            players: players.collect(),
            local,
            delay: seating.delay,
            greeting: Some(greeting),
            started: Instant::now(),
            join_timeout: seating.join_timeout,
            wrong_keys: Seats::NONE,
            next: (sim.tick(), false),
            unsent: Stream::default(),
            unconfirmed: VecDeque::new(),
            spare: None,
            held: VecDeque::new(),
            hold: if seating.seats.len() > 2 { seating.delay as usize + 1 } else { 0 },
            notices: Vec::new(),
            failure: None,
        })
    }

    /// How many ticks after it is sent an order applies. Each 1,024 bytes in line add one more.
    pub fn latency(&self) -> Ticks {
        Ticks(self.delay + self.hold as u32)
    }

    /// Sends an order of the local player to every peer, this one included.
    pub fn send(&mut self, command: &Command<NamedOrder>) -> Result<(), Error> {
        let bytes = command.to_bytes();
        if bytes.len() > LONGEST_ORDER {
            return Err(Error::Invalid("an order is at most 1 MiB"));
        }
        self.unsent.push_order(&bytes);
        Ok(())
    }

    /// Tends the network, and never blocks. If it gives true, the next tick's orders have been
    /// given, and the simulation must step once. Call it often: peers go by it that we are alive.
    pub fn poll(&mut self, sim: &mut Simulation) -> Result<bool, Error> {
        self.failure.clone().map_or(Ok(()), Err)?;
        let round =
            self.exchange(sim, false).inspect_err(|error| self.failure = Some(error.clone()))?;
        Ok(round.map(|round| self.give_orders(round, sim)).is_some())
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
        self.network.awaited().iter().map(|seat| self.players[seat].team)
    }

    /// What has happened since the last call.
    pub fn notices(&mut self) -> impl Iterator<Item = Notice> + '_ {
        self.notices.drain(..)
    }

    /// Waits until the last ticks' hashes are compared too, and leaves. The others may play on.
    pub fn finish(mut self, sim: &mut Simulation) -> Result<(), Error> {
        self.failure.clone().map_or(Ok(()), Err)?;
        while self.exchange(sim, true)?.is_none() {
            std::thread::sleep(PAUSE);
        }
        for _ in 0..self.delay {
            self.network.send(Turn { has_left: true, ..Turn::default() });
            while self.receive(sim)?.is_none() {
                std::thread::sleep(PAUSE);
            }
        }
        self.network.leave();
        Ok(())
    }

    fn exchange(&mut self, sim: &mut Simulation, is_last: bool) -> Result<Option<Round>, Error> {
        let (tick, is_sent) = self.next;
        if sim.tick() != tick {
            return Err(Error::Invalid("the simulation must step once for each successful poll"));
        }
        if !is_sent {
            let hash = (is_last || sim.is_hash_due()).then(|| sim.hash());
            if hash.is_some() {
                self.unconfirmed.push_back(match self.spare.take() {
                    Some(mut spare) => sim.checkpoint_into(&mut spare).map(|()| spare)?,
                    None => sim.checkpoint()?,
                });
            }
            let piece = self.unsent.pop_piece();
            self.network.send(Turn { hash, piece, ..Turn::default() });
        }
        let round = self.receive(sim)?;
        self.next = if round.is_some() { (tick + Ticks(1), false) } else { (tick, true) };
        Ok(round)
    }

    /// The next round, once it is complete and its hashes agree.
    fn receive(&mut self, sim: &mut Simulation) -> Result<Option<Round>, Error> {
        self.network.pump().map_err(|reason| Error::Dropped { before: sim.tick(), reason })?;
        if !self.greet(sim.tick())? {
            return Ok(None);
        }
        let Some(round) = self.network.next_round() else { return Ok(None) };
        let Some(ours) = round.turns[self.local].and_then(|turn| turn.hash) else {
            return Ok(Some(round));
        };
        self.spare = self.unconfirmed.pop_front();
        let differs =
            |seat: usize| round.turns[seat].and_then(|turn| turn.hash).is_some_and(|it| it != ours);
        let players = self.names(differs);
        match &self.spare {
            Some(state) if !players.is_empty() => {
                sim.restore(state)?;
                Err(Error::Desync { before: state.tick(), players })
            }
            _ => Ok(Some(round)),
        }
    }

    /// Tells whether everybody has joined.
    fn greet(&mut self, start: Tick) -> Result<bool, Error> {
        let Some(ours) = &self.greeting else { return Ok(true) };
        let Some(round) = self.network.next_round() else { return self.await_greetings() };
        let (mut players, mut timeout) = (Vec::new(), ours.timeout);
        for (Player { team, name, .. }, turn) in self.players.iter().zip(round.turns) {
            let turn = turn.ok_or_else(|| Error::NoAnswer(vec![name.clone()]))?;
            let mismatch = |difference| Error::Mismatch { player: name.clone(), difference };
            let theirs = ours.answer(*team, &turn.piece).map_err(mismatch)?;
            timeout = timeout.min(theirs.timeout);
            if theirs.hash != ours.hash {
                players.push(name.clone());
            }
        }
        self.greeting = None;
        self.network.start(timeout);
        if players.is_empty() { Ok(true) } else { Err(Error::Desync { before: start, players }) }
    }

    /// Gives false for as long as those who have not joined may still do so.
    fn await_greetings(&mut self) -> Result<bool, Error> {
        let (missing, wrong_keys) = (self.network.awaited(), self.network.wrong_keys());
        let new = (wrong_keys - self.wrong_keys).iter();
        self.notices.extend(new.map(|seat| Notice::WrongKey(self.players[seat].team)));
        self.wrong_keys = self.wrong_keys | wrong_keys;
        if self.started.elapsed() < self.join_timeout {
            Ok(false)
        } else if wrong_keys.is_empty() {
            Err(Error::NoAnswer(self.names(|seat| missing.contains(seat))))
        } else {
            Err(Error::WrongKey(self.names(|seat| wrong_keys.contains(seat))))
        }
    }

    fn give_orders(&mut self, round: Round, sim: &mut Simulation) {
        self.held.push_back(round);
        let is_due = self.held.len() > self.hold;
        let Some(round) = self.held.pop_front_if(|_| is_due) else { return };
        let removed = self.network.removed_by(round.number);
        let due = self.players.iter_mut().zip(round.turns);
        for (seat, (player, turn)) in due.enumerate().filter(|(_, (player, _))| !player.has_left) {
            let Some(turn) = turn.filter(|_| !removed.contains(seat)) else {
                player.has_left = true;
                self.notices.push(Notice::Left(player.team));
                continue;
            };
            player.orders.push_piece(&turn.piece);
            while let Some(order) = player.orders.pop_order() {
                let refusal = sim.order_from(player.team, &order).err();
                self.notices.extend(refusal.map(|error| Notice::Refused(player.team, error)));
            }
        }
    }

    fn names(&self, is_meant: impl Fn(usize) -> bool) -> Vec<String> {
        let meant = self.players.iter().enumerate().filter(|&(seat, _)| is_meant(seat));
        meant.map(|(_, player)| player.name.clone()).collect()
    }
}
