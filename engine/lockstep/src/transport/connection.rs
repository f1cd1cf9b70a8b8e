//! Messages on one QUIC connection.
//!
//! The first stream from each end is its proof of the match key, and nothing else is read until
//! that holds. After it, a short message is a QUIC datagram, which no lost packet can hold up. A
//! long one is a stream of its own, which QUIC splits into packets. The *pipe* is one stream
//! in both directions, which a guest opens.

use std::collections::VecDeque;
use std::net::{SocketAddr, UdpSocket};
use std::time::Instant;

use quinn_proto::{
    ConnectionError, ConnectionEvent, ConnectionHandle, Dir, Endpoint, EndpointEvent, Event,
    ReadError, StreamId,
};

use super::Arrival;
use super::config::LONGEST_MESSAGE;
use super::credentials::{Credentials, SessionId};

/// What is known of the other end.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    Unknown,
    Proved(SessionId),
    Refused,
}

pub(super) struct Connection {
    pub(super) handle: ConnectionHandle,
    pub(super) opened: Instant,
    pub(super) trust: Trust,
    quic: quinn_proto::Connection,
    /// Whether anything has happened since the last flush. Most polls find a connection idle.
    is_busy: bool,
    /// The long messages that have come in part, oldest first.
    partial: Vec<(StreamId, Vec<u8>)>,
    /// The newest long message for which no stream was free.
    waiting: Option<Vec<u8>>,
    pipe: Option<StreamId>,
    /// What the pipe has had no room for yet.
    unpiped: VecDeque<u8>,
}

impl Connection {
    pub(super) fn new(
        (handle, quic): (ConnectionHandle, quinn_proto::Connection),
        opened: Instant,
    ) -> Self {
        let (trust, partial) = (Trust::Unknown, Vec::new());
        Self {
            handle,
            opened,
            trust,
            quic,
            is_busy: true,
            partial,
            waiting: None,
            pipe: None,
            unpiped: VecDeque::new(),
        }
    }

    /// Whether any packet has come on it.
    pub(super) fn is_answered(&self) -> bool {
        self.quic.stats().udp_rx.datagrams > 0
    }

    pub(super) fn is_closed(&self) -> bool {
        self.quic.is_closed()
    }

    /// Whether it is closed and forgotten by the endpoint, which may give its handle to another.
    pub(super) fn is_drained(&self) -> bool {
        self.quic.is_drained()
    }

    pub(super) fn handle(&mut self, event: ConnectionEvent, endpoint: &mut Endpoint) {
        self.is_busy = true;
        self.quic.handle_event(event);
        self.update_endpoint(endpoint);
    }

    /// Runs the timers, and gives what has come.
    pub(super) fn receive(
        &mut self,
        endpoint: &mut Endpoint,
        credentials: &Credentials,
        now: Instant,
    ) -> Vec<Arrival> {
        let mut arrivals = Vec::new();
        if self.quic.poll_timeout().is_some_and(|due| due <= now) {
            self.quic.handle_timeout(now);
        } else if !self.is_busy {
            return arrivals;
        }
        self.is_busy = true;
        self.update_endpoint(endpoint);
        let mut last_message = None;
        while let Some(event) = self.quic.poll() {
            match event {
                Event::Connected => self.waiting = credentials.proof(&self.quic),
                Event::ConnectionLost { reason: ConnectionError::ApplicationClosed(close) } => {
                    last_message = Some(close.reason.to_vec());
                }
                _ => {}
            }
        }
        self.send_waiting();
        while let Some(stream) = self.quic.streams().accept(Dir::Uni) {
            self.partial.push((stream, Vec::new()));
        }
        if self.trust == Trust::Unknown
            && let Some(proof) = self.read_streams(1).pop()
        {
            let id = proof.and_then(|proof| credentials.verify(&self.quic, &proof));
            self.trust = id.map_or(Trust::Refused, Trust::Proved);
            arrivals.extend(id.is_none().then_some(Arrival::WrongKey));
        }
        if let Trust::Proved(_) = self.trust {
            let long = self.read_streams(usize::MAX).into_iter().flatten();
            let short = std::iter::from_fn(|| self.quic.datagrams().recv().map(Vec::from));
            arrivals.extend(long.chain(short).map(Arrival::Message));
            arrivals.extend(self.read_pipe().map(Arrival::Piped));
            arrivals.extend(last_message.map(Arrival::Closed));
        }
        arrivals
    }

    pub(super) fn send(&mut self, message: Vec<u8>) {
        self.is_busy = true;
        if self.quic.datagrams().max_size().is_some_and(|room| message.len() <= room) {
            // A full buffer is one more lost packet.
            self.quic.datagrams().send(message.into(), false).ok();
        } else {
            self.waiting = Some(message);
            self.send_waiting();
        }
    }

    pub(super) fn pipe(&mut self, bytes: &[u8]) -> usize {
        self.is_busy = true;
        self.unpiped.extend(bytes);
        self.unpiped.len()
    }

    pub(super) fn flush(&mut self, socket: &UdpSocket, address: SocketAddr, now: Instant) {
        if !std::mem::take(&mut self.is_busy) {
            return;
        }
        self.write_pipe();
        let mut bytes = Vec::new();
        while let Some(transmit) = self.quic.poll_transmit(now, 1, &mut bytes) {
            // A failure is one more lost packet.
            socket.send_to(&bytes[..transmit.size], address).ok();
            bytes.clear();
        }
    }

    /// Closes it at the next flush.
    pub(super) fn close(&mut self, last_message: Vec<u8>, now: Instant) {
        self.is_busy = true;
        self.quic.close(now, 0_u32.into(), last_message.into());
    }

    /// Frees what the endpoint keeps for it.
    pub(super) fn discard(self, endpoint: &mut Endpoint) {
        // One that has drained by itself has told the endpoint already.
        if !self.is_drained() {
            endpoint.handle_event(self.handle, EndpointEvent::drained());
        }
    }

    fn update_endpoint(&mut self, endpoint: &mut Endpoint) {
        while let Some(event) = self.quic.poll_endpoint_events() {
            if let Some(answer) = endpoint.handle_event(self.handle, event) {
                self.quic.handle_event(answer);
            }
        }
    }

    fn send_waiting(&mut self) {
        if self.waiting.is_some()
            && let Some(id) = self.quic.streams().open(Dir::Uni)
            && let Some(message) = self.waiting.take()
        {
            let mut stream = self.quic.send_stream(id);
            match stream.write(&message) == Ok(message.len()) {
                true => stream.finish().ok(),
                false => stream.reset(0_u32.into()).ok(),
            };
        }
    }

    fn write_pipe(&mut self) {
        if !self.unpiped.is_empty() {
            self.pipe = self.pipe.or_else(|| self.quic.streams().open(Dir::Bi));
        }
        while let Some(id) = self.pipe.filter(|_| !self.unpiped.is_empty())
            && let Ok(written @ 1..) = self.quic.send_stream(id).write(self.unpiped.as_slices().0)
        {
            self.unpiped.drain(..written);
        }
    }

    fn read_pipe(&mut self) -> Option<Vec<u8>> {
        self.pipe = self.pipe.or_else(|| self.quic.streams().accept(Dir::Bi));
        let mut bytes = Vec::new();
        // The stream's window keeps one read within the limit.
        read_stream(&mut self.quic, self.pipe?, &mut bytes).ok();
        Some(bytes).filter(|it| !it.is_empty())
    }

    /// Reads from the oldest streams. For each that has ended it gives the message, if it is whole.
    fn read_streams(&mut self, count: usize) -> Vec<Option<Vec<u8>>> {
        let (mut ended, count) = (Vec::new(), count.min(self.partial.len()));
        let mut is_over = |(id, bytes): &mut (StreamId, Vec<u8>)| {
            match read_stream(&mut self.quic, *id, bytes) {
                Err(ReadError::Blocked) => return false,
                outcome => ended.push((outcome == Ok(true)).then(|| std::mem::take(bytes))),
            }
            self.quic.recv_stream(*id).stop(0_u32.into()).ok();
            true
        };
        self.partial.extract_if(..count, &mut is_over).for_each(drop);
        ended
    }
}

/// Appends what has come on a stream. Gives true at its end, and false if it is too long.
fn read_stream(
    quic: &mut quinn_proto::Connection,
    id: StreamId,
    bytes: &mut Vec<u8>,
) -> Result<bool, ReadError> {
    let mut stream = quic.recv_stream(id);
    let Ok(mut chunks) = stream.read(true) else { return Ok(false) };
    while let Some(chunk) = chunks.next(usize::MAX)? {
        bytes.extend_from_slice(&chunk.bytes);
        if bytes.len() > LONGEST_MESSAGE as usize {
            return Ok(false);
        }
    }
    Ok(true)
}
