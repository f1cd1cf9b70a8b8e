//! A match between machines.

use std::collections::VecDeque;
use std::ffi::CString;
use std::mem::MaybeUninit;
use std::net::{SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use phalanx_core::{Content, Simulation};
use phalanx_lockstep::{Error, Notice, Seating, Session};

use crate::arguments::{array, put, put_all};
use crate::boundary::{Failure, Outcome, PHX_ERROR_DESYNC, PHX_ERROR_NETWORK, PhxStatus, guard};
use crate::extensible::{Extensible, extensible, fill, read};
use crate::handles::{Handle, handle, stale};
use crate::orders::PhxCommand;
use crate::sim::PhxSim;
use crate::teams::{self, PhxTeam};
use crate::text::{PhxText, c_string};

/// This machine's part in a match. The peers exchange only orders and hashes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSession {
    id: u64,
}

handle!(PhxSession => Mutex<SessionData>);

/// It starts the match with the others.
pub const PHX_JOIN_START: u32 = 0;
/// It comes back to a match, from the address that it had.
pub const PHX_JOIN_AGAIN: u32 = 1;
/// It only watches a match.
pub const PHX_JOIN_OBSERVE: u32 = 2;

/// A player has left, or was dropped.
pub const PHX_NOTICE_LEFT: u32 = 1;
/// A player is back.
pub const PHX_NOTICE_REJOINED: u32 = 2;
/// An order of a player was not accepted.
pub const PHX_NOTICE_REFUSED: u32 = 3;
/// Somebody at a player's address has the wrong key.
pub const PHX_NOTICE_WRONG_KEY: u32 = 4;
/// An observer has come.
pub const PHX_NOTICE_OBSERVER: u32 = 5;

/// Another player of a match.
#[repr(C)]
pub struct PhxPeer {
    /// Its team.
    pub team: PhxTeam,
    /// Its IP address and port, such as `192.168.1.5:7000`.
    pub address: PhxText,
}

/// Who plays where. Zero is the default for all after the peers.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSeating {
    /// Its sizeof.
    pub size: u32,
    /// The local player. An observer has none.
    pub team: PhxTeam,
    /// The IP address and port to bind.
    pub address: PhxText,
    /// The other players.
    pub peers: *const PhxPeer,
    /// How many they are.
    pub peer_count: usize,
    /// A secret that every player must know. Without one the match is still encrypted, but whoever
    /// can receive at a peer's address can take its seat.
    pub match_key: PhxText,
    /// One of the `PHX_JOIN_` numbers.
    pub join: u32,
    /// How many ticks a packet may take before the match waits for it. The default is 3.
    pub delay: u32,
    /// How many milliseconds a peer may be silent before it is dropped. The default is 10,000.
    pub timeout: u32,
    /// How many milliseconds to wait for everybody at the start. The default is 60,000.
    pub join_timeout: u32,
    /// How many observers may watch through this peer. That needs a key.
    pub observers: u32,
}

/// How a session stands. Its pointers last until the next call with the session.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PhxSessionState {
    /// Its sizeof.
    pub size: u32,
    /// How many ticks after it is sent an order applies.
    pub latency: u32,
    /// How many ticks the match is ahead of one who has come late.
    pub backlog: u32,
    /// The oldest notice that has not been given, as a `PHX_NOTICE_` number, or 0.
    pub notice: u32,
    /// The player that the notice is about, or 0.
    pub notice_team: PhxTeam,
    /// Why the order was refused, or the observer's address. It is empty for other notices.
    pub notice_text: PhxText,
}

extensible!(PhxSeating: team, address, peers, peer_count, match_key, join, delay, timeout, join_timeout, observers);
extensible!(PhxSessionState: latency, backlog, notice, notice_team, notice_text);

pub(crate) struct SessionData {
    /// It is gone once it has finished.
    session: Option<Session>,
    content: Arc<Content>,
    notices: VecDeque<Notice>,
    text: CString,
}

impl SessionData {
    fn session(&mut self) -> Outcome<&mut Session> {
        self.session.as_mut().ok_or_else(|| stale(PhxSession::NAME))
    }
}

/// Joins a match. Every peer must have set up the same simulation. One that comes late blocks until
/// a peer has sent its state, which replaces that of `sim`.
///
/// # Safety
/// `seating` and `session` are valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_session_create(
    sim: PhxSim,
    seating: *const PhxSeating,
    session: Option<&mut MaybeUninit<PhxSession>>,
) -> PhxStatus {
    // SAFETY: by the contract.
    let join = || sim.with(|game| unsafe { read(seating)?.join(&mut game.sim) });
    guard(|| put(session, || join().map(PhxSession::create)))
}

/// Sends an order of the local player to every peer, this one included.
///
/// # Safety
/// `command` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_session_send(
    session: PhxSession,
    command: *const PhxCommand,
) -> PhxStatus {
    guard(|| {
        session.with(|data| {
            // SAFETY: by the contract.
            let command = unsafe { read(command)?.to_command(Some(&data.content)) }?;
            Ok(data.session()?.send(&command)?)
        })
    })
}

/// Tends the network, and never blocks. If it sets `must_step`, the next tick's orders have been
/// given, and the simulation must step once. Call it often, since peers go by it that we are alive.
///
/// # Safety
/// `must_step` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_session_poll(
    session: PhxSession,
    sim: PhxSim,
    must_step: Option<&mut MaybeUninit<bool>>,
) -> PhxStatus {
    guard(|| {
        put(must_step, || {
            session.with(|data| sim.with(|game| Ok(data.session()?.poll(&mut game.sim)?)))
        })
    })
}

/// Polls until the simulation must step.
#[unsafe(no_mangle)]
pub extern "C" fn phx_session_wait(session: PhxSession, sim: PhxSim) -> PhxStatus {
    guard(|| session.with(|data| sim.with(|game| Ok(data.session()?.wait(&mut game.sim)?))))
}

/// Fills in how it stands, with one notice. Call it until `notice` is 0.
///
/// # Safety
/// `state` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_session_state(
    session: PhxSession,
    state: *mut PhxSessionState,
) -> PhxStatus {
    guard(|| {
        session.with(|data| {
            let notices: Vec<_> = data.session()?.notices().collect();
            data.notices.extend(notices);
            let (notice, team, text) = match data.notices.front() {
                Some(Notice::Left(team)) => (PHX_NOTICE_LEFT, team.index(), String::new()),
                Some(Notice::Rejoined(team)) => (PHX_NOTICE_REJOINED, team.index(), String::new()),
                Some(Notice::Refused(team, why)) => {
                    (PHX_NOTICE_REFUSED, team.index(), why.to_string())
                }
                Some(Notice::WrongKey(team)) => (PHX_NOTICE_WRONG_KEY, team.index(), String::new()),
                Some(Notice::Observer(address)) => (PHX_NOTICE_OBSERVER, 0, address.to_string()),
                _ => Default::default(),
            };
            data.text = c_string(&text);
            let now = PhxSessionState {
                size: PhxSessionState::SIZE,
                latency: data.session()?.latency().0,
                backlog: data.session()?.backlog().0,
                notice,
                notice_team: team as PhxTeam,
                notice_text: PhxText::of(&data.text),
            };
            // SAFETY: by the contract.
            unsafe { fill(state, now) }.map(|()| _ = data.notices.pop_front())
        })
    })
}

/// The players that the next tick waits for. It writes at most `capacity`, and sets `count` to how
/// many they are.
///
/// # Safety
/// `teams` has room for `capacity` items, and `count` is valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phx_session_awaited(
    session: PhxSession,
    teams: *mut PhxTeam,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> PhxStatus {
    guard(|| {
        session.with(|data| {
            let awaited = data.session()?.awaited().map(|team| team.index() as PhxTeam);
            // SAFETY: by the contract.
            put(count, || unsafe { put_all(teams, capacity, awaited) })
        })
    })
}

/// Waits until the last ticks' hashes are compared too, and leaves. The others may play on. The
/// session can then only be destroyed.
#[unsafe(no_mangle)]
pub extern "C" fn phx_session_finish(session: PhxSession, sim: PhxSim) -> PhxStatus {
    let finish = |data: &mut SessionData| {
        sim.with(|game| {
            Ok(data.session.take().ok_or_else(|| stale(PhxSession::NAME))?.finish(&mut game.sim)?)
        })
    };
    guard(|| session.with(finish))
}

/// Frees a session, which leaves the match if it has not finished.
#[unsafe(no_mangle)]
pub extern "C" fn phx_session_destroy(session: PhxSession) -> PhxStatus {
    guard(|| session.destroy())
}

impl PhxSeating {
    /// # Safety
    /// Its pointers are valid, and so are those of its peers.
    unsafe fn join(&self, sim: &mut Simulation) -> Outcome<SessionData> {
        let address = |text: &PhxText| {
            // SAFETY: by the contract.
            let text = unsafe { text.required("address") }?;
            let wrong =
                |_| Failure::argument(format_args!("`{text}` is not an IP address with a port"));
            text.parse::<SocketAddr>().map_err(wrong)
        };
        let mut seating = match self.join {
            PHX_JOIN_OBSERVE => Seating::for_observer(),
            PHX_JOIN_START | PHX_JOIN_AGAIN => Seating::new(teams::find(sim.teams(), self.team)?),
            other => return Err(Failure::argument(format_args!("{other} is no PHX_JOIN_"))),
        };
        // SAFETY: by the contract.
        let (peers, key) =
            unsafe { (array(self.peers, self.peer_count)?, self.match_key.optional()?) };
        for peer in peers {
            seating = seating.peer(teams::find(sim.teams(), peer.team)?, address(&peer.address)?);
        }
        seating = seating.match_key(key.unwrap_or_default()).observers(self.observers as usize);
        if self.delay != 0 {
            seating = seating.delay(self.delay);
        }
        if self.timeout != 0 {
            seating = seating.timeout(Duration::from_millis(self.timeout.into()));
        }
        if self.join_timeout != 0 {
            seating = seating.join_timeout(Duration::from_millis(self.join_timeout.into()));
        }
        let local = address(&self.address)?;
        let unbound =
            |error| Failure::new(PHX_ERROR_NETWORK, format_args!("cannot bind {local}: {error}"));
        let socket = UdpSocket::bind(local).map_err(unbound)?;
        let session = match self.join {
            PHX_JOIN_OBSERVE => Session::observe(socket, &seating, sim),
            PHX_JOIN_AGAIN => Session::rejoin(socket, &seating, sim),
            _ => Session::new(socket, &seating, sim),
        };
        let (content, (notices, text)) = (Arc::clone(sim.content()), Default::default());
        Ok(SessionData { session: Some(session?), content, notices, text })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Simulation(error) => error.into(),
            Error::Invalid(_) => Self::argument(error),
            Error::Desync { .. } => Self::new(PHX_ERROR_DESYNC, error),
            _ => Self::new(PHX_ERROR_NETWORK, error),
        }
    }
}
