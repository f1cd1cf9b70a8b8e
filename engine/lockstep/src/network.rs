//! The links to all peers, which together give one round of turns after another.

use std::collections::VecDeque;
use std::net::UdpSocket;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::link::Link;
use crate::membership::{Membership, Phase, Progress, Status, Turns};
use crate::seats::Seats;
use crate::transport::{Arrival, Role, Transport};
use crate::turn::Turn;
use crate::{DropReason, Error, Seating};

/// How long to sleep between looks at the socket.
pub(crate) const PAUSE: Duration = Duration::from_micros(500);
/// How long to stay at the end for peers that may still need us.
pub(crate) const LINGER: Duration = Duration::from_millis(1500);
/// How often to send the last status, which nobody acknowledges.
const LAST_STATUS_COPIES: usize = 3;

/// Everybody's turn of one number.
pub(crate) struct Round {
    pub(crate) number: u32,
    /// The turn of each seat. A player that has left has none.
    pub(crate) turns: Vec<Option<Turn>>,
}

#[derive(Serialize, Deserialize)]
enum Message {
    Link(ggrs::Message),
    Status(Status),
}

impl Message {
    fn to_bytes(&self) -> Vec<u8> {
        // bincode refuses nothing that a message is made of.
        bincode::serialize(self).unwrap_or_default()
    }
}

pub(crate) struct Network {
    transport: Transport,
    membership: Membership,
    seats: Vec<Seat>,
    local: usize,
    progress: Progress,
    /// The seats that have said in a turn that they have finished.
    finished: Seats,
    /// The seats at whose address a wrong key was shown, and no right one since.
    wrong_keys: Seats,
    pumped: Instant,
    status_due: Instant,
}

struct Seat {
    /// The local player has none, and neither has a peer that was removed or broke the protocol.
    link: Option<Link>,
    /// The turns that no round has taken yet.
    turns: VecDeque<Turn>,
}

impl Network {
    pub(crate) fn new(socket: UdpSocket, seating: &Seating) -> Result<Self, Error> {
        let (local, count) = (seating.local(), seating.seats.len());
        let seat = |seat| {
            let link = (seat != local).then(|| Link::new(local < seat, seating.delay)).transpose();
            let link = link.or(Err(Error::Invalid("ggrs refuses the seating")))?;
            Ok(Seat { link, turns: VecDeque::new() })
        };
        Ok(Self {
            transport: Transport::new(
                socket,
                seating.match_key.clone(),
                seating.addresses(),
                Role::Peer,
            )?,
            membership: Membership::new(local, count, seating.timeout),
            seats: (0..count).map(seat).collect::<Result<_, Error>>()?,
            local,
            progress: Progress::default(),
            finished: Seats::NONE,
            wrong_keys: Seats::NONE,
            pumped: Instant::now(),
            status_due: Instant::now(),
        })
    }

    /// Sends our next turn to everybody, ourselves included.
    pub(crate) fn send(&mut self, turn: Turn) {
        for seat in (self.membership.others() - self.finished).iter() {
            self.seats[seat].link.iter_mut().for_each(|link| link.send(turn));
        }
        self.seats[self.local].turns.push_back(turn);
        self.progress.sent += 1;
    }

    /// Ends the joining. From now on a link that fails for `timeout` times out.
    pub(crate) fn start(&mut self, timeout: Duration) {
        self.membership.shorten_timeout(timeout);
        self.progress.phase = Phase::Playing;
    }

    /// Receives and sends all that is due.
    pub(crate) fn pump(&mut self) -> Result<(), DropReason> {
        self.receive();
        self.pump_links();
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.pumped, now);
        let has_news = self.membership.update(elapsed, self.progress, self.turns());
        if has_news == Ok(true) || now >= self.status_due {
            self.status_due = now + self.membership.status_interval();
            self.send_status();
        }
        self.transport.flush();
        has_news.map(drop)
    }

    pub(crate) fn transport(&mut self) -> &mut Transport {
        &mut self.transport
    }

    /// The seats whose next turn may still come.
    pub(crate) fn awaited(&self) -> Seats {
        self.turns().awaited
    }

    pub(crate) fn wrong_keys(&self) -> Seats {
        self.wrong_keys.filter(|seat| !self.transport.is_connected(seat))
    }

    /// The seats whose turns do not count in a round, even if they have come.
    pub(crate) fn removed_by(&self, round: u32) -> Seats {
        self.membership.removed_by(round)
    }

    /// Takes the next round, unless a turn is [awaited](Self::awaited) or a vote is under way.
    pub(crate) fn next_round(&mut self) -> Option<Round> {
        let Turns { ready, awaited } = self.turns();
        if !awaited.is_empty() || self.membership.is_voting() {
            return None;
        }
        let mut turns = vec![None; self.seats.len()];
        for seat in (ready | Seats::only(self.local)).iter() {
            turns[seat] = self.seats[seat].turns.pop_front().filter(|turn| !turn.has_left);
        }
        self.finished = self.finished | ready.filter(|seat| turns[seat].is_none());
        self.progress.round += 1;
        Some(Round { number: self.progress.round - 1, turns })
    }

    /// Says that we need no more turns, and waits until nobody needs ours or our vote.
    pub(crate) fn leave(&mut self) {
        self.progress.phase = Phase::Done;
        // Our ticks are confirmed, so being dropped now changes nothing.
        while self.pump().is_ok() && self.membership.is_needed() {
            std::thread::sleep(PAUSE);
        }
    }

    fn turns(&self) -> Turns {
        if self.progress.phase == Phase::Done {
            return Turns::default();
        }
        let playing = self.membership.others() - self.finished;
        let awaited = playing.filter(|seat| self.seats[seat].turns.is_empty());
        Turns { ready: playing - awaited, awaited }
    }

    fn receive(&mut self) {
        self.transport.set_members(self.membership.others());
        for (seat, arrival) in self.transport.receive() {
            let bytes = match arrival {
                Arrival::Message(bytes) => bytes,
                Arrival::Closed(bytes) => {
                    self.membership.receive_close(seat);
                    bytes
                }
                Arrival::Piped(_) => continue,
                Arrival::WrongKey => {
                    self.wrong_keys = self.wrong_keys | Seats::only(seat);
                    continue;
                }
            };
            match (bincode::deserialize(&bytes), &mut self.seats[seat].link) {
                (Ok(Message::Link(message)), Some(link)) => link.receive(message),
                (Ok(Message::Status(status)), _) => self.membership.receive_status(seat, status),
                // If the peer's turns are unreadable, it times out.
                _ => {}
            }
        }
    }

    fn pump_links(&mut self) {
        let members = self.membership.others();
        for (seat, Seat { link, turns }) in self.seats.iter_mut().enumerate() {
            if !self.transport.is_connected(seat) {
                continue;
            }
            self.membership.add_peer(seat);
            let messages = link.as_mut().filter(|_| members.contains(seat));
            match messages.and_then(|link| link.pump(turns)) {
                Some(messages) => {
                    for message in messages {
                        self.transport.send(seat, Message::Link(message).to_bytes());
                    }
                }
                None => *link = None,
            }
        }
    }

    /// Removed peers get it too, since that is how they learn of it.
    fn send_status(&mut self) {
        let status = Message::Status(self.membership.next_status()).to_bytes();
        for seat in 0..self.seats.len() {
            match self.membership.is_forgotten(seat) {
                true => self.transport.close(seat, status.clone()),
                false => self.transport.send(seat, status.clone()),
            }
        }
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.progress.phase = Phase::Done;
        let started = Instant::now();
        while self.pump().is_ok()
            && (self.membership.is_needed() || self.membership.has_news_for_removed())
            && started.elapsed() < LINGER
        {
            std::thread::sleep(PAUSE);
        }
        for _ in 0..LAST_STATUS_COPIES {
            self.send_status();
            self.transport.flush();
        }
        let status = Message::Status(self.membership.next_status()).to_bytes();
        (0..self.seats.len()).for_each(|seat| self.transport.close(seat, status.clone()));
    }
}
