//! All players of a match and their relay. One thread runs them in turn, so that a busy machine
//! slows them all alike and none times out by chance.

use std::net::UdpSocket;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use phalanx_core::prelude::*;
use phalanx_lockstep::{Error, Notice, Seating, Session};

use crate::relay::{Relay, socket};

/// Adds the bytes of a text to the state of the object that obeys it, and so to the hash.
#[derive(State, Clone)]
struct Say(String);

impl Order for Say {}

struct Listener;

impl Module for Listener {
    type State = u64;
    type Own<'a> = ();
}

impl Obey<Say> for Listener {
    fn obey(&self, sum: &mut u64, (): (), say: &Say, cx: &mut Context) -> Reply {
        *sum += say.0.bytes().map(u64::from).sum::<u64>() * u64::from(cx.tick().0);
        Reply::Done
    }
}

/// A world with players `p0`, `p1` and so on, each with one object.
pub(crate) fn world(players: usize) -> Simulation {
    let mut registry = Registry::new();
    registry.class(class!(Listener, obeys Say));
    registry.template("Listener", |it| it.attach("listen", Listener));
    let content = registry.load(&[]);
    let mut sim = Simulation::new(Arc::clone(&content), Settings::default()).unwrap();
    for player in 0..players {
        let team = sim.add_team(&format!("p{player}"), 1).unwrap();
        sim.spawn(Spawn::new(content.find("Listener").unwrap(), Vec3::ZERO).team(team)).unwrap();
    }
    sim
}

pub(crate) fn team(sim: &Simulation, player: usize) -> Team {
    sim.teams().players().nth(player).unwrap().0
}

pub(crate) struct Player {
    seat: usize,
    socket: UdpSocket,
    pub(crate) sim: Simulation,
    session: Option<Session>,
    /// Its hash after each tick that it ran.
    pub(crate) hashes: Vec<Option<u64>>,
    /// Each with the tick that it came before.
    pub(crate) notices: Vec<(u32, Notice)>,
    pub(crate) error: Option<Error>,
    pub(crate) is_suspended: bool,
    /// The tick before which it finishes.
    pub(crate) end: u32,
    /// Finishing and dropping a session block, so they have a thread.
    leaving: Option<JoinHandle<Result<(), Error>>>,
    /// So does coming late.
    arriving: Option<JoinHandle<(Simulation, Result<Session, Error>)>>,
}

impl Player {
    pub(crate) fn tick(&self) -> u32 {
        self.sim.tick().0
    }

    /// Orders its own object.
    pub(crate) fn say(&mut self, text: &str) {
        let own = Some(team(&self.sim, self.seat));
        let objects = self.sim.objects().filter(|&id| self.sim.get(id).copied() == own);
        let command = Command::new(objects, Say(text.to_owned())).named(self.sim.content());
        self.session.as_mut().unwrap().send(&command).unwrap();
    }

    /// A number that grows with each order of a player that has applied.
    pub(crate) fn heard_from(&self, seat: usize) -> u64 {
        let own = Some(team(&self.sim, seat));
        let object = self.sim.objects().find(|&id| self.sim.get(id).copied() == own).unwrap();
        *self.sim.state::<Listener>(object, "listen").unwrap()
    }

    /// Drops its session without finishing.
    pub(crate) fn quit(&mut self) {
        let session = self.session.take();
        self.leaving = Some(std::thread::spawn(move || {
            drop(session);
            Ok(())
        }));
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.session.is_none() && self.leaving.is_none() && self.arriving.is_none()
    }

    /// The players that it saw leave, each with the tick.
    pub(crate) fn departures(&self) -> Vec<(usize, u32)> {
        let departure = |(tick, notice): &(u32, Notice)| match notice {
            Notice::Left(team) => Some((team.index() - 1, *tick)),
            _ => None,
        };
        self.notices.iter().filter_map(departure).collect()
    }

    fn poll(&mut self, players: usize) {
        if let Some(thread) = self.leaving.take_if(|thread| thread.is_finished()) {
            self.error = self.error.take().or(thread.join().unwrap().err());
        }
        if let Some(thread) = self.arriving.take_if(|thread| thread.is_finished()) {
            let outcome;
            (self.sim, outcome) = thread.join().unwrap();
            (self.error, self.session) = (outcome.as_ref().err().cloned(), outcome.ok());
            self.hashes.resize(self.tick() as usize, None);
        }
        let Some(session) = self.session.as_mut().filter(|_| !self.is_suspended) else { return };
        let outcome = session.poll(&mut self.sim);
        self.notices.extend(session.notices().map(|notice| (self.sim.tick().0, notice)));
        match outcome {
            Ok(false) => {}
            Ok(true) => self.step(players),
            Err(error) => {
                self.error = Some(error);
                self.quit();
            }
        }
    }

    /// Every tick has an order of every player, so that a turn that only some count is a desync.
    fn step(&mut self, players: usize) {
        self.sim.step().unwrap();
        self.hashes.push(Some(self.sim.hash()));
        if self.seat < players {
            self.say("tick");
        }
        if self.tick() >= self.end {
            let session = self.session.take().unwrap();
            let mut sim = std::mem::replace(&mut self.sim, world(players));
            self.leaving = Some(std::thread::spawn(move || session.finish(&mut sim)));
        }
    }
}

pub(crate) struct Table {
    pub(crate) relay: Relay,
    /// Observers come last.
    pub(crate) players: Vec<Player>,
    teams: usize,
}

impl Table {
    /// Makes a match that nobody has joined yet.
    pub(crate) fn empty(count: usize) -> Self {
        Self::with_spare_seats(count, 0)
    }

    pub(crate) fn with_spare_seats(count: usize, observers: usize) -> Self {
        let player = |seat| Player {
            seat,
            socket: socket(),
            sim: world(count),
            session: None,
            hashes: Vec::new(),
            notices: Vec::new(),
            error: None,
            is_suspended: false,
            end: u32::MAX,
            leaving: None,
            arriving: None,
        };
        let players: Vec<_> = (0..count + observers).map(player).collect();
        let listens = players.iter().map(|it| it.socket.local_addr().unwrap());
        Self { relay: Relay::new(listens.collect()), players, teams: count }
    }

    /// Makes a match that all have joined, and runs at least ten ticks of it.
    pub(crate) fn playing(count: usize, timeout_seconds: u64) -> Self {
        let (mut table, timeout) = (Self::empty(count), Duration::from_secs(timeout_seconds));
        (0..count).for_each(|seat| table.join(seat, |it| it.timeout(timeout)));
        table.run_to(10);
        table
    }

    fn seating(&self, seat: usize) -> Seating {
        let sim = &self.players[seat].sim;
        let seating =
            if seat < self.teams { Seating::new(team(sim, seat)) } else { Seating::for_observer() };
        let others = (0..self.teams).filter(|&other| other != seat);
        others.fold(seating.join_timeout(Duration::MAX), |all, n| {
            all.peer(team(sim, n), self.relay.face(n))
        })
    }

    pub(crate) fn join(&mut self, seat: usize, adjust: impl FnOnce(Seating) -> Seating) {
        let seating = adjust(self.seating(seat));
        let Player { socket, sim, session, error, .. } = &mut self.players[seat];
        *session = Some(Session::new(socket.try_clone().unwrap(), &seating, sim).unwrap());
        *error = None;
    }

    /// Begins to rejoin or to observe, with a world that knows nothing of the match.
    pub(crate) fn come_late(&mut self, seat: usize, adjust: impl FnOnce(Seating) -> Seating) {
        let (seating, mut sim) = (adjust(self.seating(seat)), world(self.teams));
        let join = if seat < self.teams { Session::rejoin } else { Session::observe };
        let socket = self.players[seat].socket.try_clone().unwrap();
        self.players[seat].arriving = Some(std::thread::spawn(move || {
            let session = join(socket, &seating, &mut sim);
            (sim, session)
        }));
    }

    #[track_caller]
    pub(crate) fn run_until(&mut self, is_done: impl Fn(&[Player]) -> bool) {
        let (started, count) = (Instant::now(), self.teams);
        while !is_done(&self.players) {
            let states: Vec<_> = self.players.iter().map(|it| (it.tick(), &it.error)).collect();
            assert!(started.elapsed() < Duration::from_secs(200), "stuck: {states:?}");
            for player in &mut self.players {
                player.poll(count);
                self.relay.pump();
            }
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    pub(crate) fn run_for(&mut self, time: Duration) {
        let started = Instant::now();
        self.run_until(|_| started.elapsed() >= time);
    }

    /// Runs until each player has reached a tick, has ended or is suspended.
    #[track_caller]
    pub(crate) fn run_to(&mut self, tick: u32) {
        let is_there = |it: &Player| it.tick() >= tick || it.has_ended() || it.is_suspended;
        self.run_until(|players| players.iter().all(is_there));
    }

    /// Plays 30 more ticks, has all finish, and gives the seats of those that did so with no error.
    /// Nobody may have run a tick that differs from theirs, and all others must have been dropped.
    #[track_caller]
    pub(crate) fn survivors(&mut self) -> Vec<usize> {
        let end = self.players.iter().map(Player::tick).max().unwrap() + 30;
        self.players.iter_mut().for_each(|player| player.end = player.end.min(end));
        self.run_until(|players| players.iter().all(Player::has_ended));
        let longest =
            self.players.iter().max_by_key(|it| it.hashes.iter().flatten().count()).unwrap();
        for player in &self.players {
            // Of only two, one may run a few ticks on turns that the other never got.
            let unconfirmed = if self.players.len() == 2 && player.error.is_some() { 4 } else { 0 };
            let hashes = &player.hashes[..player.hashes.len() - unconfirmed];
            let agrees = |(ours, theirs): (&Option<u64>, _)| ours.is_none() || ours == theirs;
            assert!(hashes.iter().zip(&longest.hashes).all(agrees), "p{} forked", player.seat);
            if !hashes.contains(&None) {
                assert!(longest.departures().starts_with(&player.departures()));
            }
            if let Some(error) = &player.error {
                assert!(matches!(error, Error::Dropped { .. }), "{error}");
            }
        }
        self.players.iter().filter(|it| it.error.is_none()).map(|it| it.seat).collect()
    }
}
