//! Takes calls from those who are not in the match.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Instant;

use super::channel::{Channel, Role};
use super::config::{Config, LONGEST_DATAGRAM};
use super::{Arrival, is_same};

/// How many callers may have yet to prove the key. One more pushes out the oldest.
const MOST_UNPROVED: usize = 16;

pub(crate) struct Door {
    config: Arc<Config>,
    callers: Vec<Channel>,
    arrivals: Vec<(SocketAddr, Arrival)>,
    /// The players' addresses. One who is still a member never gets here.
    known: Vec<SocketAddr>,
    /// Whether it answers at all, and if so whether at any address.
    admits_strangers: Option<bool>,
}

/// Whether a datagram could begin a QUIC connection: it has a long header, and is padded.
pub(super) fn is_call(datagram: &[u8]) -> bool {
    datagram.len() >= LONGEST_DATAGRAM.into() && datagram[0] & 0x80 != 0
}

impl Door {
    pub(super) fn new(config: Arc<Config>, known: Vec<SocketAddr>) -> Self {
        Self { config, callers: Vec::new(), arrivals: Vec::new(), known, admits_strangers: None }
    }

    pub(crate) fn open(&mut self, admits_strangers: bool) {
        self.admits_strangers = Some(admits_strangers);
    }

    /// Whether a caller has shown that it receives at an address.
    pub(super) fn is_talking_to(&self, address: SocketAddr) -> bool {
        self.callers.iter().any(|it| is_same(it.address(), address) && it.is_in_use())
    }

    pub(super) fn handle(&mut self, datagram: &[u8], sender: SocketAddr, socket: &UdpSocket) {
        let is_known = self.known.iter().any(|&it| is_same(it, sender));
        let is_admitted = self.admits_strangers.is_some_and(|strangers| strangers || is_known);
        if self.caller(sender).is_none() && is_admitted && is_call(datagram) {
            let unproved: Vec<_> =
                (0..self.callers.len()).filter(|&it| !self.callers[it].is_connected()).collect();
            if unproved.len() >= MOST_UNPROVED {
                self.callers.remove(unproved[0]);
            }
            self.callers.push(Channel::new(sender, Role::Host, Arc::clone(&self.config)));
        }
        if let Some(caller) = self.caller(sender) {
            caller.handle(datagram, socket, Instant::now());
        }
    }

    /// Reads what has been handled. A flush would take the connections for idle.
    pub(super) fn read(&mut self, now: Instant) {
        for caller in &mut self.callers {
            self.arrivals.extend(caller.receive(now).into_iter().map(|it| (caller.address(), it)));
        }
    }

    /// What has come, each with its sender's address.
    pub(crate) fn receive(&mut self) -> Vec<(SocketAddr, Arrival)> {
        std::mem::take(&mut self.arrivals)
    }

    /// Adds to what a caller gets whole and in order, and tells how many bytes wait for it.
    pub(crate) fn pipe(&mut self, address: SocketAddr, bytes: &[u8]) -> usize {
        self.caller(address).map_or(0, |it| it.pipe(bytes))
    }

    pub(super) fn flush(&mut self, socket: &UdpSocket, now: Instant) {
        self.callers.iter_mut().for_each(|it| it.flush(socket, now));
    }

    pub(super) fn close(&mut self, address: SocketAddr, reason: Vec<u8>, socket: &UdpSocket) {
        if let Some(index) = self.callers.iter().position(|it| is_same(it.address(), address)) {
            self.callers.remove(index).close(reason, socket, Instant::now());
        }
    }

    fn caller(&mut self, address: SocketAddr) -> Option<&mut Channel> {
        self.callers.iter_mut().find(|it| is_same(it.address(), address))
    }
}
