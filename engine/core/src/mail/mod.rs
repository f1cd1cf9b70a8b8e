//! Messages: their types, the boxes that carry them, and the store for those that must wait.

mod kind;
mod outbox;
mod waiting;

pub(crate) use self::kind::{Category, KindId, MessageKind, downcast};
pub(crate) use self::outbox::{Address, Bins, Envelope, MailSpace, Outbox, Stamp};
pub(crate) use self::waiting::{Recipient, StoredMessage, Turn, Waiting};
