//! The events and messages of a few watched objects. Nothing here can affect a result.

use std::any::Any;
use std::sync::{Mutex, MutexGuard, PoisonError};

use phalanx_ecs::state::Value;

use super::View;
use crate::base::{ObjectId, Tick};
use crate::mail::{Category, KindId, MessageKind};

/// So many entries wait to be taken. Further ones are dropped.
const MOST_ENTRIES: usize = 1 << 14;

/// What a [`LogEntry`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LogKind {
    /// An event whose subject is the object.
    Event,
    /// A message that the object got.
    Message,
    /// An order that reached the object.
    Order,
}

/// Something that happened to a [watched](crate::Simulation::watch_objects) object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LogEntry {
    /// When it happened.
    pub tick: Tick,
    /// The object.
    pub object: ObjectId,
    /// Whether it is an event, a message or an order.
    pub kind: LogKind,
    /// The name of its type.
    pub name: String,
    /// Its fields.
    pub value: Value,
}

#[derive(Default)]
pub(crate) struct ObjectLog {
    /// Sorted.
    pub(crate) watched: Vec<ObjectId>,
    entries: Mutex<Vec<LogEntry>>,
}

impl ObjectLog {
    #[inline]
    pub(crate) fn watches(&self, object: ObjectId) -> bool {
        !self.watched.is_empty() && self.search(object)
    }

    #[cold]
    fn search(&self, object: ObjectId) -> bool {
        self.watched.binary_search(&object).is_ok()
    }

    #[cold]
    pub(crate) fn add(&self, world: View<'_>, object: ObjectId, kind: KindId, message: &dyn Any) {
        let of_type = &world.content().message_kinds()[kind.index()];
        let kind = match of_type.category {
            Category::Event => LogKind::Event,
            Category::Order => LogKind::Order,
            Category::Effect | Category::Message => LogKind::Message,
        };
        let (name, value) = (of_type.state_name.to_owned(), fields_of(of_type, message, world));
        let mut entries = self.lock();
        if entries.len() < MOST_ENTRIES {
            entries.push(LogEntry { tick: world.tick(), object, kind, name, value });
        }
    }

    pub(crate) fn take(&self) -> Vec<LogEntry> {
        let mut entries = std::mem::take(&mut *self.lock());
        entries.sort_by_key(|entry| (entry.tick, entry.object));
        entries
    }

    fn lock(&self) -> MutexGuard<'_, Vec<LogEntry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A message's fields. Those of an order are without the terms that it travels with.
pub(crate) fn fields_of(kind: &MessageKind, message: &dyn Any, world: View<'_>) -> Value {
    let value = kind.inspect(message, world.content().symbols());
    value.field("order").filter(|_| kind.category == Category::Order).cloned().unwrap_or(value)
}
