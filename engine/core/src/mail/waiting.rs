//! Messages and orders that outlive a tick, and so are state.

use std::any::Any;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, VecDeque};

use phalanx_ecs::State;
use phalanx_ecs::state::{Hasher, Sink, Symbols};

use super::{Bins, KindId, MessageKind};
use crate::base::{ObjectId, Tick};

/// Whom a stored message is for, in terms that hold while rows move.
#[derive(State, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Recipient {
    /// `None` is the world, for an effect.
    pub(crate) object: Option<ObjectId>,
    /// The key of one of the object's modules, if the others are not to hear it.
    pub(crate) module: Option<u64>,
}

impl Recipient {
    pub(crate) const WORLD: Self = Self { object: None, module: None };

    pub(crate) fn object(id: ObjectId) -> Self {
        Self { object: Some(id), module: None }
    }
}

/// A stored message, which must be given back with [`Waiting::discard`].
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StoredMessage {
    kind: u16,
    item: u32,
}

impl StoredMessage {
    pub(crate) fn kind(&self) -> KindId {
        KindId(self.kind)
    }
}

/// When an order is due, and its number.
pub(crate) type Turn = (Tick, u64);

/// Everything that waits, for its tick or for its turn.
#[derive(Clone)]
pub(crate) struct Waiting {
    bins: Bins,
    /// For each kind, the positions in its bin that can be used again.
    free: Vec<Vec<u32>>,
    /// The number that the next entry gets, which keeps entries of one tick in order.
    pub(crate) next: u64,
    pub(crate) delayed: BinaryHeap<Reverse<(Tick, u64, Recipient, StoredMessage)>>,
    /// Each with its hash.
    commands: BTreeMap<Turn, (Vec<ObjectId>, StoredMessage, u64)>,
    /// The sum of those, so that a long script is not hashed again in each tick.
    commands_hash: u64,
    /// Each object's queued orders, with when they came due.
    pub(crate) queues: BTreeMap<ObjectId, VecDeque<(Turn, StoredMessage)>>,
    /// Objects whose next queued order may be able to start.
    pub(crate) ready: Vec<ObjectId>,
}

impl Waiting {
    pub(crate) fn new(kinds: &[MessageKind]) -> Self {
        Self {
            bins: Bins::new(kinds),
            free: vec![Vec::new(); kinds.len()],
            next: 0,
            delayed: BinaryHeap::new(),
            commands: BTreeMap::new(),
            commands_hash: 0,
            queues: BTreeMap::new(),
            ready: Vec::new(),
        }
    }

    pub(crate) fn number(&mut self) -> u64 {
        self.next += 1;
        self.next - 1
    }

    pub(crate) fn store(&mut self, kind: KindId, message: &dyn Any) -> StoredMessage {
        StoredMessage {
            kind: kind.0,
            item: self.bins.put(kind, message, self.free[kind.index()].pop()),
        }
    }

    pub(crate) fn open(&self, stored: &StoredMessage) -> &dyn Any {
        self.bins.get(stored.kind(), stored.item)
    }

    pub(crate) fn discard(&mut self, stored: StoredMessage) {
        self.free[stored.kind().index()].push(stored.item);
    }

    pub(crate) fn hold(&mut self, due: Tick, to: Recipient, kind: KindId, message: &dyn Any) {
        let entry = (due, self.number(), to, self.store(kind, message));
        self.delayed.push(Reverse(entry));
    }

    pub(crate) fn hash_stored(
        &self,
        stored: &StoredMessage,
        kind: &MessageKind,
        hasher: &mut Hasher<'_>,
    ) {
        hasher.text(kind.category.name());
        hasher.text(kind.state_name);
        (kind.hash)(self.open(stored), hasher);
    }

    pub(crate) fn add_command(
        &mut self,
        turn: Turn,
        objects: Vec<ObjectId>,
        stored: StoredMessage,
        kind: &MessageKind,
        symbols: &Symbols,
    ) {
        let mut hasher = Hasher::new(symbols);
        turn.write(&mut hasher);
        objects.write(&mut hasher);
        self.hash_stored(&stored, kind, &mut hasher);
        let hash = hasher.finish();
        let replaced = self.commands.insert(turn, (objects, stored, hash)).map_or(0, |it| it.2);
        self.commands_hash = self.commands_hash.wrapping_add(hash).wrapping_sub(replaced);
    }

    /// Takes the first command that is due, with its number.
    pub(crate) fn next_command(
        &mut self,
        now: Tick,
    ) -> Option<(u64, Vec<ObjectId>, StoredMessage)> {
        let first = self.commands.first_entry().filter(|first| first.key().0 <= now)?;
        let ((_, number), (objects, stored, hash)) = first.remove_entry();
        self.commands_hash = self.commands_hash.wrapping_sub(hash);
        Some((number, objects, stored))
    }

    pub(crate) fn commands(&self) -> impl Iterator<Item = (Turn, &Vec<ObjectId>, &StoredMessage)> {
        self.commands.iter().map(|(&turn, (objects, stored, _))| (turn, objects, stored))
    }

    pub(crate) fn commands_hash(&self) -> u64 {
        self.commands_hash
    }

    pub(crate) fn next_delayed(&mut self, now: Tick) -> Option<(Recipient, StoredMessage)> {
        self.delayed.peek().filter(|Reverse((due, ..))| *due <= now)?;
        self.delayed.pop().map(|Reverse((_, _, to, stored))| (to, stored))
    }

    /// Puts an order at the end of an object's queue.
    pub(crate) fn enqueue(&mut self, id: ObjectId, turn: Turn, kind: KindId, order: &dyn Any) {
        let stored = self.store(kind, order);
        self.queues.entry(id).or_default().push_back((turn, stored));
        self.ready.push(id);
    }

    /// Takes an object's first queued order, unless it came due at or after the given turn.
    pub(crate) fn dequeue(&mut self, id: ObjectId, before: Option<Turn>) -> Option<StoredMessage> {
        let queue = self.queues.get_mut(&id)?;
        let first = queue.pop_front_if(|entry| before.is_none_or(|before| entry.0 < before));
        if queue.is_empty() {
            self.queues.remove(&id);
        }
        first.map(|(_, stored)| stored)
    }
}
