//! Encrypted messages to and from each peer, over QUIC on one UDP socket.
//!
//! A message arrives whole and unchanged or not at all, and in any order. Nothing here blocks, and
//! nothing here gives up on a peer: the membership decides that.

mod channel;
mod config;
mod connection;
mod credentials;
mod door;

use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Instant;

use self::channel::Channel;
pub(crate) use self::channel::Role;
use self::config::{Config, LONGEST_DATAGRAM};
pub(crate) use self::credentials::MatchKey;
use self::door::Door;
use crate::Error;
use crate::seats::Seats;

/// A poll reads at most this many, so that a flood cannot keep it from returning.
const DATAGRAMS_AT_ONCE: usize = 4096;

/// What has come from a peer.
pub(crate) enum Arrival {
    Message(Vec<u8>),
    /// The next bytes of what a guest and its host send each other, which is never lost.
    Piped(Vec<u8>),
    /// The peer has closed the connection, with this last message.
    Closed(Vec<u8>),
    /// Somebody at the peer's address has failed to prove that it knows the match key.
    WrongKey,
}

pub(crate) struct Transport {
    socket: UdpSocket,
    /// The channel of each seat. The local player has none, and neither has a disconnected peer.
    channels: Vec<Option<Channel>>,
    /// The seats that are in the match. A new call from any other is for the door.
    members: Seats,
    door: Door,
}

impl Transport {
    /// `addresses` has one item for each seat, which is `None` for the local player.
    pub(crate) fn new(
        socket: UdpSocket,
        key: MatchKey,
        addresses: impl Iterator<Item = Option<SocketAddr>>,
        role: Role,
    ) -> Result<Self, Error> {
        socket.set_nonblocking(true).map_err(|error| Error::Socket(error.into()))?;
        let config = Config::new(key);
        let config = Arc::new(config.map_err(|error| Error::Encryption(error.to_string()))?);
        let channel = |address| Channel::new(address, role, Arc::clone(&config));
        let channels: Vec<_> = addresses.map(|address| address.map(channel)).collect();
        let door = Door::new(
            Arc::clone(&config),
            channels.iter().flatten().map(Channel::address).collect(),
        );
        Ok(Self { socket, members: (0..channels.len()).collect(), channels, door })
    }

    pub(crate) fn set_members(&mut self, members: Seats) {
        self.members = members;
    }

    pub(crate) fn door(&mut self) -> &mut Door {
        &mut self.door
    }

    /// Closes the connection to a caller at the door.
    pub(crate) fn send_away(&mut self, address: SocketAddr, reason: Vec<u8>) {
        self.door.close(address, reason, &self.socket);
    }

    /// Adds to what the host at a seat gets whole and in order.
    pub(crate) fn pipe(&mut self, seat: usize, bytes: &[u8]) {
        self.channels[seat].iter_mut().for_each(|channel| _ = channel.pipe(bytes));
    }

    fn route(&mut self, datagram: &[u8], sender: SocketAddr) {
        let is_for_door = door::is_call(datagram) || self.door.is_talking_to(sender);
        let mut all = self
            .channels
            .iter_mut()
            .enumerate()
            .filter_map(|(seat, it)| Some((seat, it.as_mut()?)));
        match all.find(|(_, it)| is_same(it.address(), sender)) {
            Some((seat, channel)) if self.members.contains(seat) || !is_for_door => {
                channel.handle(datagram, &self.socket, Instant::now());
            }
            _ => self.door.handle(datagram, sender, &self.socket),
        }
    }

    /// Whether the peer at a seat has proved that it knows the key, so that messages can be sent.
    pub(crate) fn is_connected(&self, seat: usize) -> bool {
        self.channels[seat].as_ref().is_some_and(Channel::is_connected)
    }

    /// Reads the socket, and gives what has come, each with its sender's seat.
    pub(crate) fn receive(&mut self) -> Vec<(usize, Arrival)> {
        // One byte more, so that a datagram that is too long can be told from one that fits.
        let mut buffer = [0; LONGEST_DATAGRAM as usize + 1];
        for _ in 0..DATAGRAMS_AT_ONCE {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, sender)) if length < buffer.len() => {
                    self.route(&buffer[..length], sender)
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Some systems report here that an earlier datagram found nobody.
                Ok(_) | Err(_) => {}
            }
        }
        let (now, mut all) = (Instant::now(), Vec::new());
        self.door.read(now);
        for (seat, channel) in self.channels.iter_mut().enumerate() {
            let arrivals = channel.iter_mut().flat_map(|channel| channel.receive(now));
            all.extend(arrivals.map(|arrival| (seat, arrival)));
        }
        all
    }

    /// Queues a message until the next [flush](Self::flush). It is lost if there is no connection.
    pub(crate) fn send(&mut self, seat: usize, message: Vec<u8>) {
        if let Some(channel) = &mut self.channels[seat] {
            channel.send(message);
        }
    }

    /// Writes all that is due to the socket.
    pub(crate) fn flush(&mut self) {
        let now = Instant::now();
        self.channels.iter_mut().flatten().for_each(|channel| channel.flush(&self.socket, now));
        self.door.flush(&self.socket, now);
    }

    /// Sends a peer a last message, which must fit in a datagram, and has no more to do with it.
    pub(crate) fn close(&mut self, seat: usize, last_message: Vec<u8>) {
        if let Some(channel) = self.channels[seat].take() {
            channel.close(last_message, &self.socket, Instant::now());
        }
    }
}

/// Compares addresses without the flow label and scope, which the system fills in.
pub(crate) fn is_same(a: SocketAddr, b: SocketAddr) -> bool {
    (a.ip(), a.port()) == (b.ip(), b.port())
}
