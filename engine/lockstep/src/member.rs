//! The part of a peer that has been in a match from its start.
//!
//! Before each tick a peer sends a turn, and takes everybody's turns from `delay` ticks earlier.
//! A peer that vanishes may have got its last turns to some of the others only. So with three or
//! more, a turn's orders wait until all have sent a later turn, which shows that they have it
//! too. Thus no peer ever gives an order that the others might go on without.

use std::collections::VecDeque;
use std::net::UdpSocket;
use std::time::{Duration, Instant};

use phalanx_core::save::Checkpoint;
use phalanx_core::{Simulation, Team, Tick, Ticks};

use crate::greeting::Greeting;
use crate::guests::{Admission, Hosting, House};
use crate::network::{LINGER, Network, PAUSE, Round};
use crate::seats::Seats;
use crate::step::{Deed, Notice, Step};
use crate::turn::{Entry, Stream, Turn};
use crate::{Error, Seating};

pub(crate) struct Member {
    network: Network,
    players: Vec<Player>,
    local: usize,
    delay: u32,
    greeting: Greeting,
    /// Whether some greeting has yet to come.
    is_joining: bool,
    hosting: Hosting,
    admits_observers: bool,
    /// The hash before the next tick, if one was due.
    hash: Option<u64>,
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
    pub(crate) notices: Vec<Notice>,
}

struct Player {
    team: Team,
    name: String,
    orders: Stream,
    has_left: bool,
    admission: Admission,
}

impl Member {
    pub(crate) fn new(
        socket: UdpSocket,
        seating: &Seating,
        sim: &Simulation,
    ) -> Result<Self, Error> {
        seating.check(&socket, sim.teams())?;
        let local = seating.local();
        let &(team, _) = seating.seats.get(local).ok_or(Error::Invalid(Seating::NO_PLAYER))?;
        let greeting = Greeting::new(seating, team, sim);
        let hold = if seating.seats.len() > 2 { seating.delay + 1 } else { 0 };
        let first = Turn { piece: greeting.to_piece()?, ..Turn::default() };
        let mut network = Network::new(socket, seating)?;
        network.send(first);
        (0..seating.delay).for_each(|_| network.send(Turn::default()));

        let players = seating.seats.iter().map(|&(team, _)| {
            let name = sim.teams().get(team).name().to_owned();
            Player {
                team,
                name,
                orders: Stream::default(),
                has_left: false,
                admission: Admission::default(),
            }
        });
        Ok(Self {
            network,
            players: players.collect(),
            local,
            delay: seating.delay,
            greeting,
            is_joining: true,
            hosting: Hosting::new(seating, seating.delay + hold),
            admits_observers: seating.observers > 0,
            hash: None,
            started: Instant::now(),
            join_timeout: seating.join_timeout,
            wrong_keys: Seats::NONE,
            next: (sim.tick(), false),
            unsent: Stream::default(),
            unconfirmed: VecDeque::new(),
            spare: None,
            held: VecDeque::new(),
            hold: hold as usize,
            notices: Vec::new(),
        })
    }

    pub(crate) fn latency(&self) -> Ticks {
        Ticks(self.delay + self.hold as u32)
    }

    pub(crate) fn send(&mut self, order: Vec<u8>) {
        self.unsent.push(&Entry::Order(order));
    }

    pub(crate) fn poll(&mut self, sim: &mut Simulation) -> Result<bool, Error> {
        let Some(round) = self.exchange(sim, false)? else { return Ok(false) };
        let step = Step { tick: sim.tick().0, hash: self.hash, deeds: self.due_deeds(round) };
        self.hosting.feed(&step, sim, self.network.transport());
        step.give(sim, &mut self.notices);
        Ok(true)
    }

    pub(crate) fn awaited(&self) -> impl Iterator<Item = Team> + '_ {
        self.network.awaited().iter().map(|seat| self.players[seat].team)
    }

    pub(crate) fn finish(mut self, sim: &mut Simulation) -> Result<(), Error> {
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
        self.see_guests_out(self.hosting.timeout());
        Ok(())
    }

    /// Waits until the guests have all their ticks, which they show by hanging up.
    fn see_guests_out(&mut self, patience: Duration) {
        self.hosting.end(self.network.transport());
        let started = Instant::now();
        while !self.hosting.is_empty() && started.elapsed() < patience {
            // Being dropped now changes nothing.
            self.network.pump().ok();
            self.tend_guests();
            std::thread::sleep(PAUSE);
        }
    }

    fn tend_guests(&mut self) {
        let Self { network, greeting, unsent, notices, players, .. } = self;
        let house = House { transport: network.transport(), greeting, unsent, notices };
        self.hosting.tend(house, |seat| players[seat].admission.key());
    }

    fn exchange(&mut self, sim: &mut Simulation, is_last: bool) -> Result<Option<Round>, Error> {
        let (tick, is_sent) = self.next;
        if sim.tick() != tick {
            return Err(Error::Invalid(Error::STEP_ONCE));
        }
        if !is_sent {
            let hash = (is_last || sim.is_hash_due()).then(|| sim.hash());
            if hash.is_some() {
                self.unconfirmed.push_back(match self.spare.take() {
                    Some(mut spare) => sim.checkpoint_into(&mut spare).map(|()| spare)?,
                    None => sim.checkpoint()?,
                });
            }
            self.hash = hash;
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
        self.tend_guests();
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
        if !self.is_joining {
            return Ok(true);
        }
        let Some(round) = self.network.next_round() else { return self.await_greetings() };
        let ours = &self.greeting;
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
        self.is_joining = false;
        self.network.transport().door().open(self.admits_observers);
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

    /// What the players did in the round that is due.
    fn due_deeds(&mut self, round: Round) -> Vec<(u8, Deed)> {
        self.held.push_back(round);
        let (is_due, mut deeds) = (self.held.len() > self.hold, Vec::new());
        let Some(round) = self.held.pop_front_if(|_| is_due) else { return Vec::new() };
        let removed = self.network.removed_by(round.number);
        for (seat, turn) in round.turns.into_iter().enumerate() {
            match turn.filter(|_| !removed.contains(seat)) {
                _ if self.players[seat].has_left => {}
                Some(turn) => {
                    self.players[seat].orders.push_bytes(&turn.piece);
                    while let Some(bytes) = self.players[seat].orders.pop_order() {
                        deeds.extend(self.read_entry(seat, &bytes));
                    }
                }
                None => {
                    self.players[seat].has_left = true;
                    deeds.push((seat, Deed::Left));
                }
            }
        }
        let members: Seats =
            (0..self.players.len()).filter(|&it| !self.players[it].has_left).collect();
        for (seat, player) in self.players.iter_mut().enumerate().filter(|it| it.1.has_left) {
            let change = player.admission.count(members);
            deeds.extend(
                change.map(|is_back| (seat, if is_back { Deed::Rejoined } else { Deed::Left })),
            );
        }
        deeds
            .into_iter()
            .map(|(seat, deed)| (self.players[seat].team.index() as u8, deed))
            .collect()
    }

    fn read_entry(&mut self, sender: usize, bytes: &[u8]) -> Option<(usize, Deed)> {
        match bincode::deserialize(bytes) {
            Ok(Entry::Order(order)) => Some((sender, Deed::Order(order))),
            Ok(Entry::Vouch(seat, key)) => {
                self.players.get_mut(usize::from(seat))?.admission.vouch(sender, key);
                None
            }
            Ok(Entry::Relayed(seat, signed)) => {
                let order = self.players.get_mut(usize::from(seat))?.admission.accept(signed)?;
                Some((seat.into(), Deed::Order(order)))
            }
            // It is refused like any other malformed order.
            Err(_) => Some((sender, Deed::Order(Vec::new()))),
        }
    }

    fn names(&self, is_meant: impl Fn(usize) -> bool) -> Vec<String> {
        let meant = self.players.iter().enumerate().filter(|&(seat, _)| is_meant(seat));
        meant.map(|(_, player)| player.name.clone()).collect()
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.see_guests_out(LINGER);
    }
}
