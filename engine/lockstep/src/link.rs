//! Turns to and from one peer, in order and without loss.
//!
//! Each link is a ggrs session of two, whose "game" is the list of the peer's turns. That is in
//! rollback mode, and only confirmed turns leave it. In lockstep mode ggrs drops packets that
//! overtake an acknowledgement, and in a larger session a disconnection can make it panic.

use std::collections::VecDeque;
use std::net::{SocketAddr, UdpSocket};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use ggrs::{
    GgrsError, GgrsEvent, GgrsRequest, InputStatus, Message, NonBlockingSocket, P2PSession,
    PlayerType, PredictRepeatLast, SessionBuilder, SessionState,
};

use crate::turn::Turn;
use crate::{Seating, datagram};

/// Long enough that ggrs only ever reports an interruption, and we do the disconnecting.
const NEVER: Duration = Duration::from_secs(1 << 25);

struct Protocol;

impl ggrs::Config for Protocol {
    type Input = Turn;
    type InputPredictor = PredictRepeatLast;
    type State = ();
    type Address = SocketAddr;
}

/// One link's share of the socket.
#[derive(Clone)]
struct Line {
    socket: Arc<UdpSocket>,
    arrivals: Arc<Mutex<Vec<(SocketAddr, Message)>>>,
}

impl NonBlockingSocket<SocketAddr> for Line {
    fn send_to(&mut self, message: &Message, address: &SocketAddr) {
        // A failure is one more lost packet.
        datagram::seal(message).and_then(|bytes| self.socket.send_to(&bytes, address).ok());
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        std::mem::take(&mut self.arrivals.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

pub(crate) struct Link {
    session: P2PSession<Protocol>,
    line: Line,
    address: SocketAddr,
    /// Our number in the session, and the peer's.
    handles: [usize; 2],
    outgoing: VecDeque<Turn>,
    /// The peer's turns from number `confirmed` on, as ggrs has guessed them.
    guesses: VecDeque<Turn>,
    confirmed: i32,
}

impl Link {
    pub(crate) fn new(
        socket: Arc<UdpSocket>,
        address: SocketAddr,
        we_sit_first: bool,
        seating: &Seating,
    ) -> Result<Self, GgrsError> {
        let line = Line { socket, arrivals: Arc::default() };
        let handles = if we_sit_first { [0, 1] } else { [1, 0] };
        // ggrs looks at what has arrived only when it has a turn of ours to try. With this window
        // it holds one back for as long as the turn that we wait for is missing.
        let session = SessionBuilder::new()
            .with_max_prediction_window(seating.delay as usize + 1)
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(seating.timeout.min(NEVER / 2))
            .add_player(PlayerType::Local, handles[0])?
            .add_player(PlayerType::Remote(address), handles[1])?
            .start_p2p_session(line.clone())?;
        let (outgoing, guesses) = Default::default();
        Ok(Self { session, line, address, handles, outgoing, guesses, confirmed: 0 })
    }

    pub(crate) fn send(&mut self, turn: Turn) {
        self.outgoing.push_back(turn);
    }

    /// Takes a datagram, if it is from this peer and sound.
    pub(crate) fn offer(&mut self, sender: SocketAddr, datagram: &[u8]) {
        let from_peer = (sender.ip().to_canonical(), sender.port())
            == (self.address.ip().to_canonical(), self.address.port());
        if let Some(message) = from_peer.then(|| datagram::open(datagram)).flatten() {
            let mut arrivals = self.line.arrivals.lock().unwrap_or_else(PoisonError::into_inner);
            arrivals.push((self.address, message));
        }
    }

    /// Sends what is due, and appends the peer's new turns. Gives false once the peer is lost.
    pub(crate) fn pump(&mut self, turns: &mut VecDeque<Turn>) -> bool {
        // ggrs answers a peer that breaks its protocol with an assertion.
        catch_unwind(AssertUnwindSafe(|| self.exchange(turns))).is_ok_and(|done| done.is_some())
    }

    /// Whether the peer is known to have all that was sent.
    pub(crate) fn is_flushed(&self) -> bool {
        self.session.network_stats(self.handles[1]).is_ok_and(|stats| stats.send_queue_len == 0)
    }

    fn exchange(&mut self, turns: &mut VecDeque<Turn>) -> Option<()> {
        self.session.poll_remote_clients();
        while self.session.current_state() == SessionState::Running
            && let Some(&turn) = self.outgoing.front()
        {
            let before = self.session.current_frame();
            self.session.add_local_input(self.handles[0], turn).ok()?;
            self.session.advance_frame().ok()?.into_iter().try_for_each(|it| self.obey(it))?;
            let now = self.session.current_frame();
            while self.confirmed < now && self.confirmed <= self.session.confirmed_frame() {
                turns.push_back(self.guesses.pop_front()?);
                self.confirmed += 1;
            }
            if now == before {
                break;
            }
            self.outgoing.pop_front();
        }
        let is_loss = |event| {
            matches!(event, GgrsEvent::NetworkInterrupted { .. } | GgrsEvent::Disconnected { .. })
        };
        (!self.session.events().any(is_loss)).then_some(())
    }

    fn obey(&mut self, request: GgrsRequest<Protocol>) -> Option<()> {
        match request {
            GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(()), None),
            GgrsRequest::LoadGameState { frame, .. } => {
                self.guesses.truncate(usize::try_from(frame - self.confirmed).ok()?);
            }
            GgrsRequest::AdvanceFrame { inputs } => match inputs[self.handles[1]] {
                (_, InputStatus::Disconnected) => return None,
                (turn, _) => self.guesses.push_back(turn),
            },
        }
        Some(())
    }
}
