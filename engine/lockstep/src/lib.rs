//! Runs one match on several machines, which exchange only orders and hashes.
//!
//! Every peer sets up the same [`Simulation`](phalanx_core::Simulation), and then asks its
//! [`Session`] before each tick. [ggrs] exchanges the turns, and QUIC encrypts and carries them.
//! [`Session`] has an example.

#![allow(clippy::disallowed_methods, reason = "clocks decide when a tick runs, not what it does")]

mod error;
mod greeting;
mod guests;
mod link;
mod member;
mod membership;
mod network;
mod seating;
mod seats;
mod session;
mod step;
mod transport;
mod turn;

pub use self::error::{DropReason, Error};
pub use self::seating::Seating;
pub use self::session::Session;
pub use self::step::Notice;
