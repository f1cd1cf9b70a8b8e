//! Turns to and from one peer, in order and without loss.
//!
//! Each link is a ggrs session of two, whose "game" is the list of the peer's turns. That is in
//! rollback mode, and only confirmed turns leave it. In lockstep mode ggrs drops packets that
//! overtake an acknowledgement, and in a larger session a disconnection can make it panic.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ggrs::{
    GgrsError, GgrsEvent, GgrsRequest, InputStatus, Message, NonBlockingSocket, P2PSession,
    PlayerType, PredictRepeatLast, SessionBuilder, SessionState,
};

use crate::turn::Turn;

/// Long enough that ggrs never gives up on a peer. The membership decides that.
const NEVER: Duration = Duration::from_secs(1 << 25);

struct Protocol;

impl ggrs::Config for Protocol {
    type Input = Turn;
    type InputPredictor = PredictRepeatLast;
    type State = ();
    type Address = ();
}

/// The socket that ggrs is given: two queues, whose other ends the link holds.
#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Queues>>);

#[derive(Default)]
struct Queues {
    incoming: Vec<((), Message)>,
    outgoing: Vec<Message>,
}

impl Mailbox {
    fn lock(&self) -> MutexGuard<'_, Queues> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl NonBlockingSocket<()> for Mailbox {
    fn send_to(&mut self, message: &Message, (): &()) {
        self.lock().outgoing.push(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        std::mem::take(&mut self.lock().incoming)
    }
}

pub(crate) struct Link {
    session: P2PSession<Protocol>,
    mailbox: Mailbox,
    /// Our number in the session, and the peer's.
    handles: [usize; 2],
    outgoing: VecDeque<Turn>,
    /// The peer's turns from number `confirmed` on, as ggrs has guessed them.
    guesses: VecDeque<Turn>,
    confirmed: i32,
}

impl Link {
    pub(crate) fn new(we_sit_first: bool, delay: u32) -> Result<Self, GgrsError> {
        let mailbox = Mailbox::default();
        let handles = if we_sit_first { [0, 1] } else { [1, 0] };
        // ggrs looks at what has arrived only when it has a turn of ours to try. With this window
        // it holds one back for as long as the turn that we wait for is missing.
        let session = SessionBuilder::new()
            .with_max_prediction_window(delay as usize + 1)
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER)
            .add_player(PlayerType::Local, handles[0])?
            .add_player(PlayerType::Remote(()), handles[1])?
            .start_p2p_session(mailbox.clone())?;
        let (outgoing, guesses) = Default::default();
        Ok(Self { session, mailbox, handles, outgoing, guesses, confirmed: 0 })
    }

    pub(crate) fn send(&mut self, turn: Turn) {
        self.outgoing.push_back(turn);
    }

    pub(crate) fn receive(&mut self, message: Message) {
        self.mailbox.lock().incoming.push(((), message));
    }

    /// Appends the peer's new turns, and gives the messages that are due to it. It gives none if
    /// the peer has broken the protocol, after which the link is of no use.
    pub(crate) fn pump(&mut self, turns: &mut VecDeque<Turn>) -> Option<Vec<Message>> {
        // ggrs answers a peer that breaks its protocol with an assertion.
        catch_unwind(AssertUnwindSafe(|| self.exchange(turns))).ok()??;
        Some(std::mem::take(&mut self.mailbox.lock().outgoing))
    }

    fn exchange(&mut self, turns: &mut VecDeque<Turn>) -> Option<()> {
        self.session.poll_remote_clients();
        while self.session.current_state() == SessionState::Running
            && let Some(&turn) = self.outgoing.front()
        {
            let before = self.session.current_frame();
            self.session.add_local_input(self.handles[0], turn).ok()?;
            self.session
                .advance_frame()
                .ok()?
                .into_iter()
                .try_for_each(|it| self.handle_requests(it))?;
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
        let is_loss = |event| matches!(event, GgrsEvent::Disconnected { .. });
        (!self.session.events().any(is_loss)).then_some(())
    }

    fn handle_requests(&mut self, request: GgrsRequest<Protocol>) -> Option<()> {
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
