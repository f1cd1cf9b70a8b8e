//! A guest's side: gets the state from one member, and then follows the ticks of all.

use std::collections::BTreeMap;
use std::net::UdpSocket;
use std::time::{Duration, Instant};

use phalanx_core::save::Save;
use phalanx_core::{Simulation, Team, Tick, Ticks};

use super::messages::{ToGuest, ToHost, sign_of_life_period};
use crate::greeting::Greeting;
use crate::network::PAUSE;
use crate::step::{Notice, Step};
use crate::transport::{Arrival, Role, Transport};
use crate::turn::{SigningKey, Stream, frame};
use crate::{DropReason, Error, Seating};

pub(crate) struct Guest {
    transport: Transport,
    hosts: Vec<Host>,
    hello: Vec<u8>,
    /// A player's key, and how many orders it has signed.
    signing: Option<(SigningKey, u64)>,
    timeout: Duration,
    latency: u32,
    beat_at: Instant,
    /// The ticks that have come, and are yet to run.
    steps: BTreeMap<u32, Step>,
    next: Tick,
    pub(crate) notices: Vec<Notice>,
}

struct Host {
    seat: usize,
    team: Team,
    name: String,
    standing: Standing,
    inbox: Stream,
    heard_at: Instant,
    /// As much of its save as has come, and at the end the hash of that.
    state: (Vec<u8>, Option<u64>),
}

#[derive(PartialEq)]
enum Standing {
    Unanswered,
    WrongKey,
    Greeted,
    Serving,
    /// With the reason that it gave, if any.
    Gone(String),
}

impl Guest {
    /// Waits until it has the state of the match, and loads that.
    pub(crate) fn join(
        socket: UdpSocket,
        seating: &Seating,
        sim: &mut Simulation,
    ) -> Result<Self, Error> {
        seating.check(&socket, sim.teams())?;
        let team = seating.seats.get(seating.local()).map(|it| it.0);
        let signing = team.map(|_| SigningKey::new()).transpose()?;
        let greeting =
            Greeting::new(seating, team.unwrap_or(Team::NEUTRAL), sim).to_piece()?.to_vec();
        let host = |(seat, &(team, _)): (usize, &(Team, _))| {
            let (name, standing) = (sim.teams().get(team).name().to_owned(), Standing::Unanswered);
            Host {
                seat,
                team,
                name,
                standing,
                inbox: Stream::default(),
                heard_at: Instant::now(),
                state: Default::default(),
            }
        };
        let mut guest = Self {
            transport: Transport::new(
                socket,
                seating.match_key.clone(),
                seating.addresses(),
                Role::Guest,
            )?,
            hosts: seating
                .seats
                .iter()
                .enumerate()
                .filter(|it| it.1.1.is_some())
                .map(host)
                .collect(),
            hello: frame(&ToHost::Hello {
                greeting,
                key: signing.as_ref().map(SigningKey::public),
            }),
            signing: signing.map(|key| (key, 0)),
            timeout: seating.timeout,
            latency: 0,
            beat_at: Instant::now(),
            steps: BTreeMap::new(),
            next: Tick(0),
            notices: Vec::new(),
        };
        let (source, bytes, hash) = guest.fetch_state(seating.join_timeout)?;
        let unfit = |error| Error::Mismatch {
            player: source.clone(),
            difference: format!("a state that does not load: {error}"),
        };
        sim.load(&Save::read(&bytes[..]).map_err(unfit)?).map_err(unfit)?;
        guest.next = sim.tick();
        if sim.hash() == hash {
            Ok(guest)
        } else {
            Err(Error::Desync { before: sim.tick(), players: vec![source] })
        }
    }

    pub(crate) fn latency(&self) -> Ticks {
        Ticks(self.latency)
    }

    pub(crate) fn backlog(&self) -> Ticks {
        Ticks(
            self.steps
                .last_key_value()
                .map_or(0, |(last, _)| last.saturating_add(1).saturating_sub(self.next.0)),
        )
    }

    pub(crate) fn send(&mut self, order: Vec<u8>) -> Result<(), Error> {
        let (key, count) =
            self.signing.as_mut().ok_or(Error::Invalid("an observer gives no orders"))?;
        let message = ToHost::Order(key.sign(*count, order));
        *count += 1;
        self.tell_all(&message);
        Ok(())
    }

    pub(crate) fn poll(&mut self, sim: &mut Simulation) -> Result<bool, Error> {
        if sim.tick() != self.next {
            return Err(Error::Invalid(Error::STEP_ONCE));
        }
        self.pump();
        self.steps = self.steps.split_off(&self.next.0);
        let Some(step) = self.steps.remove(&self.next.0) else {
            return match self.awaited().next() {
                Some(_) => Ok(false),
                None => Err(Error::Dropped { before: self.next, reason: DropReason::NoHost }),
            };
        };
        if step.hash.is_some_and(|it| it != sim.hash()) {
            return Err(Error::Desync {
                before: self.next,
                players: self.names(|it| *it == Standing::Serving),
            });
        }
        step.give(sim, &mut self.notices);
        self.next = self.next + Ticks(1);
        Ok(true)
    }

    /// The members that the next tick may come from, unless it is here.
    pub(crate) fn awaited(&self) -> impl Iterator<Item = Team> + '_ {
        let is_waiting = !self.steps.contains_key(&self.next.0);
        self.hosts
            .iter()
            .filter(move |it| is_waiting && it.standing == Standing::Serving)
            .map(|it| it.team)
    }

    /// The name of a member, its save, and the hash of that.
    fn fetch_state(&mut self, patience: Duration) -> Result<(String, Vec<u8>, u64), Error> {
        let (mut source, mut progress) = (None::<usize>, (0, Instant::now()));
        loop {
            self.pump();
            if let Some(Host { name, state: (bytes, Some(hash)), .. }) =
                source.map(|it| &mut self.hosts[it])
            {
                return Ok((name.clone(), std::mem::take(bytes), *hash));
            }
            if source.is_none_or(|it| self.hosts[it].standing != Standing::Serving) {
                source = self.hosts.iter().position(|it| it.standing == Standing::Serving);
                source.inspect(|&it| {
                    self.transport.pipe(self.hosts[it].seat, &frame(&ToHost::SendState));
                });
            }
            let received = source.map_or(0, |it| self.hosts[it].state.0.len());
            if received != progress.0 {
                progress = (received, Instant::now());
            }
            let is_hopeless = self
                .hosts
                .iter()
                .all(|it| matches!(it.standing, Standing::Gone(_) | Standing::WrongKey));
            if is_hopeless || progress.1.elapsed() >= patience {
                return Err(self.why_not());
            }
            std::thread::sleep(PAUSE);
        }
    }

    fn why_not(&self) -> Error {
        let refusal = self.hosts.iter().find_map(|it| match &it.standing {
            Standing::Gone(reason) if !reason.is_empty() => {
                Some(Error::Mismatch { player: it.name.clone(), difference: reason.clone() })
            }
            _ => None,
        });
        let wrong_keys =
            Some(self.names(|it| *it == Standing::WrongKey)).filter(|it| !it.is_empty());
        refusal
            .or(wrong_keys.map(Error::WrongKey))
            .unwrap_or_else(|| Error::NoAnswer(self.names(|_| true)))
    }

    fn pump(&mut self) {
        let now = Instant::now();
        for (seat, arrival) in self.transport.receive() {
            let Some(host) = self.hosts.iter_mut().find(|it| it.seat == seat) else { continue };
            host.heard_at = now;
            match arrival {
                Arrival::Piped(bytes) => host.inbox.push_bytes(&bytes),
                Arrival::Closed(reason) => {
                    host.standing = Standing::Gone(String::from_utf8_lossy(&reason).into_owned())
                }
                Arrival::WrongKey => host.standing = Standing::WrongKey,
                Arrival::Message(_) => {}
            }
        }
        let since_beat = now - self.beat_at;
        for host in &mut self.hosts {
            if matches!(host.standing, Standing::Unanswered | Standing::WrongKey)
                && self.transport.is_connected(host.seat)
            {
                (host.standing, host.heard_at) = (Standing::Greeted, now);
                self.transport.pipe(host.seat, &self.hello);
            }
            while let Some(bytes) = host.inbox.pop_any() {
                match bincode::deserialize(&bytes) {
                    Ok(ToGuest::Welcome(latency)) if host.standing == Standing::Greeted => {
                        (host.standing, self.latency) = (Standing::Serving, latency);
                    }
                    Ok(ToGuest::StatePiece(piece)) => host.state.0.extend(piece),
                    Ok(ToGuest::StateEnd(hash)) => host.state.1 = Some(hash),
                    Ok(ToGuest::Step(step)) => _ = self.steps.entry(step.tick).or_insert(step),
                    Ok(ToGuest::Alive | ToGuest::Welcome(_)) => {}
                    Ok(ToGuest::End) | Err(_) => host.standing = Standing::Gone(String::new()),
                }
            }
            // If we have not run for long ourselves, the silence was ours.
            if since_beat > self.timeout {
                host.heard_at = now;
            }
            match host.standing {
                Standing::Gone(_) => self.transport.close(host.seat, Vec::new()),
                Standing::Greeted | Standing::Serving if now - host.heard_at > 2 * self.timeout => {
                    host.standing = Standing::Gone(String::new());
                }
                _ => {}
            }
        }
        if since_beat >= sign_of_life_period(self.timeout) {
            self.beat_at = now;
            self.tell_all(&ToHost::Alive);
        }
        self.transport.flush();
    }

    fn tell_all(&mut self, message: &ToHost) {
        let bytes = frame(message);
        for host in self
            .hosts
            .iter()
            .filter(|it| matches!(it.standing, Standing::Greeted | Standing::Serving))
        {
            self.transport.pipe(host.seat, &bytes);
        }
    }

    fn names(&self, is_meant: impl Fn(&Standing) -> bool) -> Vec<String> {
        self.hosts.iter().filter(|it| is_meant(&it.standing)).map(|it| it.name.clone()).collect()
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.hosts.iter().for_each(|it| self.transport.close(it.seat, Vec::new()));
    }
}
