//! A member's side: lets guests in, and keeps them supplied.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use phalanx_core::Simulation;

use super::messages::{ToGuest, ToHost, sign_of_life_period};
use crate::Seating;
use crate::greeting::Greeting;
use crate::step::{Notice, Step};
use crate::transport::{Arrival, Transport, is_same};
use crate::turn::{Entry, PublicKey, Stream, frame};

const PIECE: usize = 1 << 18;
/// A guest is sent away once so many bytes wait for it besides its save, or to be passed on for it.
const MOST_BACKLOG: usize = 16 << 20;

pub(crate) struct Hosting {
    seating: Seating,
    latency: u32,
    guests: Vec<Visitor>,
    beat_at: Instant,
}

struct Visitor {
    address: SocketAddr,
    inbox: Stream,
    is_welcome: bool,
    /// Its seat and its key, if it is a player.
    player: Option<(usize, PublicKey)>,
    /// Its orders, until the player is back.
    orders: Stream,
    wants_state: bool,
    /// The length of the save that it was sent.
    state: Option<usize>,
    heard_at: Instant,
    /// What it is told as it is sent away.
    farewell: Option<String>,
}

/// What hosting needs of the member.
pub(crate) struct House<'a> {
    pub(crate) transport: &'a mut Transport,
    pub(crate) greeting: &'a Greeting,
    /// What goes into the member's next turns.
    pub(crate) unsent: &'a mut Stream,
    pub(crate) notices: &'a mut Vec<Notice>,
}

impl Hosting {
    pub(crate) fn new(seating: &Seating, latency: u32) -> Self {
        Self { seating: seating.clone(), latency, guests: Vec::new(), beat_at: Instant::now() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.guests.is_empty()
    }

    /// Deals with what guests have sent. `key_of` gives the key that a seat is back with.
    pub(crate) fn tend(
        &mut self,
        mut house: House<'_>,
        key_of: impl Fn(usize) -> Option<PublicKey>,
    ) {
        self.listen(house.transport);
        let now = Instant::now();
        let since_beat = now - self.beat_at;
        for index in 0..self.guests.len() {
            while let Some(bytes) = self.guests[index].inbox.pop_order() {
                if let Err(farewell) = self.answer(index, &bytes, &mut house) {
                    self.guests[index].farewell = Some(farewell);
                }
            }
            let guest = &mut self.guests[index];
            if guest.player.is_some_and(|(seat, key)| key_of(seat) == Some(key))
                && house.unsent.len() < MOST_BACKLOG
            {
                house.unsent.append(&mut guest.orders);
            }
            // If we have not run for long ourselves, the silence was ours.
            if since_beat > self.seating.timeout {
                guest.heard_at = now;
            }
            if now - guest.heard_at > 2 * self.seating.timeout || guest.orders.len() > MOST_BACKLOG
            {
                guest
                    .farewell
                    .get_or_insert_with(|| "a guest that is silent, or sends too much".to_owned());
            }
        }
        for gone in self.guests.extract_if(.., |it| it.farewell.is_some()) {
            house.transport.send_away(gone.address, gone.farewell.unwrap_or_default().into_bytes());
            gone.player.inspect(|&(seat, _)| house.unsent.push(&Entry::Vouch(seat as u8, None)));
        }
        if since_beat >= sign_of_life_period(self.seating.timeout) {
            self.beat_at = now;
            self.tell_all(&ToGuest::Alive, house.transport);
        }
    }

    /// Sends a tick's orders, which the simulation has not been given yet.
    pub(crate) fn feed(&mut self, step: &Step, sim: &Simulation, transport: &mut Transport) {
        let mut state = None;
        for guest in self.guests.iter_mut().filter(|it| it.wants_state && it.state.is_none()) {
            match state.get_or_insert_with(|| sim.save().map(|it| (it.to_bytes(), sim.hash()))) {
                Ok((bytes, hash)) => {
                    guest.state = Some(bytes.len());
                    bytes
                        .chunks(PIECE)
                        .for_each(|it| guest.tell(&ToGuest::StatePiece(it.to_vec()), transport));
                    guest.tell(&ToGuest::StateEnd(*hash), transport);
                }
                Err(error) => {
                    guest.farewell = Some(format!("a match that cannot be saved: {error}"))
                }
            }
        }
        if !self.guests.is_empty() {
            self.tell_all(&ToGuest::Step(step.clone()), transport);
        }
    }

    /// Says that no more ticks will come.
    pub(crate) fn end(&mut self, transport: &mut Transport) {
        self.guests.retain(|it| it.is_welcome);
        self.tell_all(&ToGuest::End, transport);
    }

    pub(crate) fn timeout(&self) -> Duration {
        self.seating.timeout
    }

    fn listen(&mut self, transport: &mut Transport) {
        for (address, arrival) in transport.door().receive() {
            let known = self.guests.iter().position(|it| it.address == address);
            match (arrival, known) {
                (Arrival::Piped(bytes), _) => {
                    self.guests.extend(known.is_none().then(|| Visitor::new(address)));
                    let index = known.unwrap_or(self.guests.len() - 1);
                    self.guests[index].inbox.push_bytes(&bytes);
                    self.guests[index].heard_at = Instant::now();
                }
                (Arrival::Closed(_), Some(index)) => {
                    self.guests[index].farewell = Some(String::new())
                }
                // It takes one for a peer that is starting a match, and would keep the address in use.
                (Arrival::Closed(_) | Arrival::Message(_), None) => {
                    transport.send_away(address, b"a match that has begun".to_vec());
                }
                _ => {}
            }
        }
    }

    fn answer(&mut self, index: usize, bytes: &[u8], house: &mut House<'_>) -> Result<(), String> {
        let observers =
            self.guests.iter().filter(|it| it.is_welcome && it.player.is_none()).count();
        let guest = &mut self.guests[index];
        match (
            bincode::deserialize(bytes).or(Err("another version of the protocol"))?,
            guest.player,
        ) {
            (ToHost::Hello { greeting, key }, _) if !guest.is_welcome => {
                let team = house.greeting.answer_guest(&greeting)?;
                let mut seats = self.seating.seats.iter();
                let seat = seats.position(|it| {
                    it.0.index() == team && it.1.is_some_and(|it| is_same(it, guest.address))
                });
                match key {
                    Some(key) => {
                        let seat = seat.ok_or("another address for that player")?;
                        guest.player = Some((seat, key));
                        house.unsent.push(&Entry::Vouch(seat as u8, Some(key)));
                    }
                    None if observers < self.seating.observers => {
                        house.notices.push(Notice::Observer(guest.address))
                    }
                    None => return Err("no room for an observer".to_owned()),
                }
                guest.is_welcome = true;
                guest.tell(&ToGuest::Welcome(self.latency), house.transport);
            }
            (ToHost::SendState, _) => guest.wants_state = guest.is_welcome,
            (ToHost::Order(order), Some((seat, _))) => {
                guest.orders.push(&Entry::Relayed(seat as u8, order))
            }
            _ => {}
        }
        Ok(())
    }

    fn tell_all(&mut self, message: &ToGuest, transport: &mut Transport) {
        self.guests
            .iter_mut()
            .filter(|it| it.is_welcome)
            .for_each(|it| it.tell(message, transport));
    }
}

impl Visitor {
    fn new(address: SocketAddr) -> Self {
        let (inbox, is_welcome, player, orders, wants_state, state, farewell) = Default::default();
        Self {
            address,
            inbox,
            is_welcome,
            player,
            orders,
            wants_state,
            state,
            heard_at: Instant::now(),
            farewell,
        }
    }

    fn tell(&mut self, message: &ToGuest, transport: &mut Transport) {
        if transport.door().pipe(self.address, &frame(message))
            > MOST_BACKLOG + self.state.unwrap_or(0)
        {
            self.farewell = Some("no use for a guest that has fallen so far behind".to_owned());
        }
    }
}
