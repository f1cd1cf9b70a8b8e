//! Runs one match on several machines, which exchange only orders and hashes.
//!
//! Every peer sets up the same [`Simulation`](phalanx_core::Simulation), and then asks its
//! [`Session`] before each tick. [ggrs] exchanges the turns, and QUIC encrypts and carries them.
//!
//! ```no_run
//! # use phalanx_core::prelude::*;
//! use phalanx_lockstep::{Seating, Session};
//! # fn play(mut sim: Simulation, us: Team, them: Team) -> Result<(), Box<dyn std::error::Error>> {
//! let socket = std::net::UdpSocket::bind("127.0.0.1:7001")?;
//! let seating = Seating::new(us).peer(them, "127.0.0.1:7002".parse()?);
//! let seating = seating.match_key("a long secret that all players know");
//! let mut session = Session::new(socket, &seating, &sim)?;
//! while sim.tick() < Tick(900) {
//!     // Pass the player's orders to `session.send` here.
//!     session.wait(&mut sim)?;
//!     sim.step()?;
//! }
//! session.finish(&mut sim)?;
//! # Ok(()) }
//! ```

#![allow(clippy::disallowed_methods, reason = "clocks decide when a tick runs, not what it does")]

mod error;
mod greeting;
mod link;
mod membership;
mod network;
mod seating;
mod seats;
mod session;
mod transport;
mod turn;

pub use self::error::{DropReason, Error};
pub use self::seating::Seating;
pub use self::session::{Notice, Session};
