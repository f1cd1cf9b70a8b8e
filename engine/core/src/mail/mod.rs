//! Messages: their types, the boxes that carry them, and the store for those that must wait.

mod kind;
mod outbox;
mod stored;
mod waiting;

use phalanx_ecs::State;

pub(crate) use self::kind::{KindId, MessageKind, Route};
pub(crate) use self::outbox::{Address, Bins, Envelope, Outbox, Stamp};
pub(crate) use self::stored::Counter;
pub(crate) use self::waiting::{Parcel, Recipient, Waiting};
use crate::Simulation;

/// A message to the world itself, for work on shared state such as money or a world module.
///
/// Effects are applied one at a time, ordered like other messages. Register the type with
/// [`Registry::effect`](crate::Registry::effect).
pub trait Effect: State {
    /// Does the work.
    fn apply(&self, simulation: &mut Simulation);
}

/// Tells a new object to run its CREATE and UPGRADE modules.
#[derive(State, Clone, Copy)]
pub(crate) struct Created;
