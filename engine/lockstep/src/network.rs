//! The links to all peers, which together give one round of turns after another.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::UdpSocket;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::link::Link;
use crate::turn::Turn;
use crate::{Error, Seating, datagram};

/// How long to sleep between looks at the socket.
pub(crate) const PAUSE: Duration = Duration::from_micros(500);
/// How long to stay at the end for peers that may still lack our last turns.
const LINGER: Duration = Duration::from_millis(1500);
/// So that a flood cannot keep a poll from returning.
const DATAGRAMS_AT_ONCE: usize = 1024;

pub(crate) struct Network {
    socket: Arc<UdpSocket>,
    buffer: Box<[u8]>,
    seats: Vec<Seat>,
}

#[derive(Default)]
struct Seat {
    is_local: bool,
    /// It has none once it is lost.
    link: Option<Link>,
    /// Those that no round has taken yet.
    turns: VecDeque<Turn>,
    is_absent: bool,
}

impl Network {
    pub(crate) fn new(socket: UdpSocket, seating: &Seating) -> Result<Self, Error> {
        socket.set_nonblocking(true).map_err(|error| Error::Socket(error.into()))?;
        let (socket, mut seats) = (Arc::new(socket), Vec::<Seat>::new());
        for &(_, address) in &seating.seats {
            let we_sit_first = seats.iter().any(|seat| seat.is_local);
            let link = address.map(|to| Link::new(Arc::clone(&socket), to, we_sit_first, seating));
            let link = link.transpose().or(Err(Error::Invalid("ggrs refuses the seating")))?;
            seats.push(Seat { is_local: link.is_none(), link, ..Seat::default() });
        }
        Ok(Self { socket, buffer: vec![0; datagram::LONGEST].into(), seats })
    }

    /// Sends our next turn to everybody, ourselves included, and fills in who is absent.
    pub(crate) fn send(&mut self, turn: Turn) {
        let absent = (0..).zip(&self.seats).map(|(bit, seat)| u32::from(seat.is_absent) << bit);
        let turn = Turn { absent: absent.sum(), ..turn };
        for seat in self.seats.iter_mut().filter(|seat| !seat.is_absent) {
            seat.link.iter_mut().for_each(|link| link.send(turn));
            seat.turns.extend(seat.is_local.then_some(turn));
        }
    }

    pub(crate) fn pump(&mut self) {
        for _ in 0..DATAGRAMS_AT_ONCE {
            match self.socket.recv_from(&mut self.buffer) {
                Ok((length, sender)) => {
                    let links = self.seats.iter_mut().flat_map(|seat| &mut seat.link);
                    links.for_each(|link| link.offer(sender, &self.buffer[..length]));
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Some systems report here that an earlier datagram found nobody.
                Err(_) => {}
            }
        }
        for Seat { link, turns, .. } in &mut self.seats {
            link.take_if(|link| !link.pump(turns));
        }
    }

    /// The seats whose next turn may still come.
    pub(crate) fn awaited(&self) -> impl Iterator<Item = usize> + '_ {
        let is_awaited = |seat: &Seat| seat.link.is_some() && seat.turns.is_empty();
        let seats = self.seats.iter().enumerate();
        seats.filter(move |(_, seat)| !seat.is_absent && is_awaited(seat)).map(|(index, _)| index)
    }

    /// The next turn of each seat that is not absent, unless one is [awaited](Self::awaited).
    pub(crate) fn next_round(&mut self) -> Option<Vec<Option<Turn>>> {
        let take = |seat: &mut Seat| {
            let turn = seat.turns.pop_front().filter(|turn| !turn.has_left && !seat.is_absent);
            seat.is_absent = turn.is_none();
            turn
        };
        let is_complete = self.awaited().next().is_none();
        is_complete.then(|| self.seats.iter_mut().map(take).collect())
    }

    /// Has nothing more to do with a peer.
    pub(crate) fn dismiss(&mut self, seat: usize) {
        let seat = &mut self.seats[seat];
        // One that has left of its own accord may still be waiting for our last turns.
        if !std::mem::replace(&mut seat.is_absent, true) {
            seat.link = None;
        }
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        let started = Instant::now();
        let is_done = |seat: &Seat| seat.is_absent || seat.link.iter().all(Link::is_flushed);
        while !self.seats.iter().all(is_done) && started.elapsed() < LINGER {
            self.pump();
            std::thread::sleep(PAUSE);
        }
    }
}
