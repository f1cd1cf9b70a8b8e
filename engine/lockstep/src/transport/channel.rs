//! Makes the connection to one peer.
//!
//! Both peers dial, so that either may start first and a firewall at either end opens. The one
//! with the greater session id chooses the first connection on which the key is proved, and the
//! other learns which from the first message on it. A wrong key spoils only its own connection.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn_proto::{DatagramEvent, Endpoint, Incoming, Transmit};

use super::Arrival;
use super::config::Config;
use super::connection::{Connection, Trust};

/// How long to wait before dialling again, if nobody has answered and if somebody has. QUIC's own
/// attempts grow too far apart.
const REDIAL_UNANSWERED: Duration = Duration::from_secs(2);
const REDIAL_ANSWERED: Duration = Duration::from_secs(10);
const MOST_CANDIDATES: usize = 8;

/// Which end of a connection we are.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Peer,
    /// It only answers.
    Host,
    /// It only dials.
    Guest,
}

pub(super) struct Channel {
    address: SocketAddr,
    role: Role,
    config: Arc<Config>,
    endpoint: Endpoint,
    /// The connections that may yet be chosen, oldest first.
    candidates: Vec<Connection>,
    chosen: Option<Connection>,
}

impl Channel {
    pub(super) fn new(address: SocketAddr, role: Role, config: Arc<Config>) -> Self {
        let endpoint = Endpoint::new(Arc::default(), Some(Arc::clone(&config.server)), false, None);
        Self { address, role, config, endpoint, candidates: Vec::new(), chosen: None }
    }

    pub(super) fn address(&self) -> SocketAddr {
        self.address
    }

    pub(super) fn is_connected(&self) -> bool {
        self.chosen.is_some()
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.is_connected() || !self.candidates.is_empty()
    }

    /// Takes a datagram that claims to be from the peer's address.
    pub(super) fn handle(&mut self, datagram: &[u8], socket: &UdpSocket, now: Instant) {
        let mut bytes = Vec::new();
        let event =
            self.endpoint.handle(now, self.address, None, None, datagram.into(), &mut bytes);
        let reply = match event {
            Some(DatagramEvent::ConnectionEvent(handle, event)) => {
                let mut all = self.chosen.iter_mut().chain(&mut self.candidates);
                if let Some(connection) = all.find(|it| it.handle == handle && !it.is_drained()) {
                    connection.handle(event, &mut self.endpoint);
                }
                None
            }
            Some(DatagramEvent::NewConnection(incoming)) => self.answer(incoming, &mut bytes, now),
            Some(DatagramEvent::Response(reply)) => Some(reply),
            None => None,
        };
        if let Some(reply) = reply {
            // A failure is one more lost packet.
            socket.send_to(&bytes[..reply.size], self.address).ok();
        }
    }

    pub(super) fn receive(&mut self, now: Instant) -> Vec<Arrival> {
        let credentials = &self.config.credentials;
        if let Some(chosen) = &mut self.chosen {
            return chosen.receive(&mut self.endpoint, credentials, now);
        }
        let mut arrivals = Vec::new();
        let chosen = self.candidates.iter_mut().position(|candidate| {
            let new = candidate.receive(&mut self.endpoint, credentials, now);
            let we_choose =
                |id| self.role == Role::Guest || (self.role == Role::Peer && id < credentials.id);
            let is_chosen =
                matches!(candidate.trust, Trust::Proved(id) if we_choose(id) || !new.is_empty());
            arrivals.extend(new);
            is_chosen
        });
        match chosen {
            Some(index) => {
                self.chosen = Some(self.candidates.remove(index));
                self.discard(|_| true);
            }
            None if self.role == Role::Host => {}
            None => self.dial_if_due(now),
        }
        arrivals
    }

    pub(super) fn send(&mut self, message: Vec<u8>) {
        if let Some(chosen) = &mut self.chosen {
            chosen.send(message);
        }
    }

    /// Tells how many bytes wait in the pipe.
    pub(super) fn pipe(&mut self, bytes: &[u8]) -> usize {
        self.chosen.as_mut().map_or(0, |it| it.pipe(bytes))
    }

    pub(super) fn flush(&mut self, socket: &UdpSocket, now: Instant) {
        let all = self.chosen.iter_mut().chain(&mut self.candidates);
        all.for_each(|connection| connection.flush(socket, self.address, now));
    }

    pub(super) fn close(self, last_message: Vec<u8>, socket: &UdpSocket, now: Instant) {
        if let Some(mut chosen) = self.chosen {
            chosen.close(last_message, now);
            chosen.flush(socket, self.address, now);
        }
    }

    /// Deals with a call from the peer's address. A reply is written to `bytes`.
    fn answer(
        &mut self,
        incoming: Incoming,
        bytes: &mut Vec<u8>,
        now: Instant,
    ) -> Option<Transmit> {
        if self.is_connected() || self.role == Role::Guest {
            self.endpoint.ignore(incoming);
            return None;
        }
        // The caller must show that it can receive at that address, so forging it is of no use.
        if !incoming.remote_address_validated() {
            let retry = self.endpoint.retry(incoming, bytes);
            return retry.map_err(|error| self.endpoint.ignore(error.into_incoming())).ok();
        }
        match self.endpoint.accept(incoming, now, bytes, None) {
            Ok(accepted) => self.add(Connection::new(accepted, now)),
            Err(error) => return error.response,
        }
        None
    }

    fn dial_if_due(&mut self, now: Instant) {
        let is_recent = |it: &Connection| match it.is_answered() && !it.is_closed() {
            true => now - it.opened < REDIAL_ANSWERED,
            false => now - it.opened < REDIAL_UNANSWERED,
        };
        if self.candidates.iter().any(is_recent) {
            return;
        }
        self.discard(|candidate| candidate.is_closed() || !candidate.is_answered());
        // This fails only for an address that the seating has refused.
        let client = self.config.client.clone();
        if let Ok(dialled) = self.endpoint.connect(now, client, self.address, "phalanx") {
            self.add(Connection::new(dialled, now));
        }
    }

    fn add(&mut self, candidate: Connection) {
        if self.candidates.len() == MOST_CANDIDATES {
            self.candidates.remove(0).discard(&mut self.endpoint);
        }
        self.candidates.push(candidate);
    }

    fn discard(&mut self, is_meant: impl FnMut(&mut Connection) -> bool) {
        self.candidates.extract_if(.., is_meant).for_each(|it| it.discard(&mut self.endpoint));
    }
}
