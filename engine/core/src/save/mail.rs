//! What waits, as it is saved: for each type, a list of messages with what each is waiting for.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use phalanx_ecs::State;
use phalanx_ecs::state::{Member, ReadError, Shape, Sink, Source, Symbols};

use super::Series;
use crate::base::{ObjectId, Tick};
use crate::mail::{Category, KindId, MessageKind, Recipient, StoredMessage, Waiting};

#[derive(State, Clone)]
enum Wait {
    Letter { due: Tick, number: u64, to: Recipient },
    Command { due: Tick, number: u64, objects: Vec<ObjectId> },
    Queued { object: ObjectId, due: Tick, number: u64 },
}

/// The rest of the state of what waits.
#[derive(State, Clone, Default)]
#[state(name = "waiting")]
pub(crate) struct Counter {
    pub(crate) next: u64,
    ready: Vec<ObjectId>,
}

impl MessageKind {
    pub(crate) fn stored_shape(&self) -> Shape {
        Shape::Record(vec![Member::new("wait", Wait::shape()), Member::new("value", self.shape())])
    }
}

impl Waiting {
    pub(crate) fn resume(kinds: &[MessageKind], Counter { next, ready }: Counter) -> Self {
        let mut waiting = Self::new(kinds);
        (waiting.next, waiting.ready) = (next, ready);
        waiting
    }

    pub(crate) fn counter(&self) -> Counter {
        Counter { next: self.next, ready: self.ready.clone() }
    }

    pub(crate) fn to_series(&self, kinds: &[MessageKind]) -> Vec<Series> {
        // A heap's own order depends on its history.
        let mut delayed: Vec<_> = self.delayed.iter().map(|Reverse(letter)| letter).collect();
        delayed.sort_unstable();
        let delayed = delayed
            .into_iter()
            .map(|&(due, number, to, ref stored)| (Wait::Letter { due, number, to }, stored));
        let queued = self.queues.iter().flat_map(|(&object, queue)| {
            queue.iter().map(move |&((due, number), ref stored)| {
                (Wait::Queued { object, due, number }, stored)
            })
        });
        self.by_kind(delayed.chain(self.commands_from(0)).chain(queued), kinds)
    }

    /// The orders with this number or a later one, unless something else took one of the numbers.
    pub(crate) fn orders_from(&self, first: u64, kinds: &[MessageKind]) -> Option<Vec<Series>> {
        let count = self.next.checked_sub(first)? as usize;
        let orders: Vec<_> = self.commands_from(first).take(count).collect();
        (orders.len() == count).then(|| self.by_kind(orders.into_iter(), kinds))
    }

    /// Adds one stored entry. [`sort_queues`](Self::sort_queues) must follow the last.
    pub(crate) fn read_entry(
        &mut self,
        id: KindId,
        kind: &MessageKind,
        symbols: &Symbols,
        source: &mut Source<'_>,
    ) -> Result<(), ReadError> {
        let wait = Wait::read(source)?;
        let stored = self.store(id, &*kind.read(source)?);
        let is_order = kind.category == Category::Order;
        match wait {
            Wait::Letter { due, number, to } => {
                self.delayed.push(Reverse((due, number, to, stored)))
            }
            Wait::Command { due, number, objects } if is_order && number < u64::MAX / 2 => {
                self.next = self.next.max(number + 1);
                self.add_command((due, number), objects, stored, kind, symbols);
            }
            Wait::Queued { object, due, number } if is_order => {
                self.queues.entry(object).or_default().push_back(((due, number), stored));
            }
            _ => return Err(ReadError::Invalid("order")),
        }
        Ok(())
    }

    pub(crate) fn sort_queues(&mut self) {
        for queue in self.queues.values_mut() {
            queue.make_contiguous().sort_by_key(|&(turn, _)| turn);
        }
    }

    fn commands_from(&self, first: u64) -> impl Iterator<Item = (Wait, &StoredMessage)> {
        let commands = self.commands().filter(move |((_, number), ..)| *number >= first);
        commands.map(|((due, number), objects, stored)| {
            (Wait::Command { due, number, objects: objects.clone() }, stored)
        })
    }

    fn by_kind<'a>(
        &self,
        entries: impl Iterator<Item = (Wait, &'a StoredMessage)>,
        kinds: &[MessageKind],
    ) -> Vec<Series> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        entries.for_each(|entry| groups.entry(entry.1.kind().index()).or_default().push(entry));
        let series = |(index, entries): (usize, Vec<(Wait, &StoredMessage)>)| {
            let kind = &kinds[index];
            Series::new(&kind.title(), kind.stored_shape(), |bytes| {
                bytes.list(entries.iter(), |(wait, stored), bytes| {
                    wait.write(bytes);
                    (kind.write)(self.open(stored), bytes);
                });
            })
        };
        groups.into_iter().map(series).collect()
    }
}
