//! What one worker collects while it runs hooks.

use std::any::Any;

use phalanx_ecs::TypeMap;
use sync_wrapper::SyncWrapper;

use super::{Counters, Event, QueueChange, SpawnRequest, Stopwatch, View};
use crate::base::{Error, ObjectId, Tick};
use crate::mail::{Address, Bins, Envelope, MailSpace, MessageKind, Outbox, Recipient, Stamp};

/// A change to a row's bookkeeping, which is made once the hook has let go of the row.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    Sleep(u16, Tick),
    Wake(u16),
    Remove,
    FinishOrder,
    /// With the place of its code among the lane's `failures`.
    FailOrder(u32),
}

/// Work that a hook has put off until its pass is over.
pub(crate) struct Postponed {
    pub(crate) stamp: Stamp,
    pub(crate) object: ObjectId,
    pub(crate) slot: u16,
    /// The work to do, which is given the simulation.
    pub(crate) task: Task,
}

type Task = SyncWrapper<Box<dyn FnOnce(&mut dyn Any) + Send>>;

/// What one worker collects. Its alignment keeps two workers off each other's cache lines.
#[repr(align(128))]
pub(crate) struct Lane {
    pub(crate) number: usize,
    count: u32,
    /// How much more its hooks may send in this pass. At 0 the pass has failed.
    pub(crate) room: usize,
    pub(crate) mail: Outbox<Address>,
    pub(crate) mail_space: MailSpace,
    pub(crate) later: Outbox<(Tick, Recipient)>,
    pub(crate) effects: Outbox<()>,
    pub(crate) events: Outbox<ObjectId>,
    pub(crate) spawn_requests: Vec<SpawnRequest>,
    /// Messages for objects that do not exist yet.
    pub(crate) first_messages: Outbox<()>,
    pub(crate) requests: Vec<(u8, Request)>,
    pub(crate) postponed: Vec<Postponed>,
    pub(crate) removals: Vec<ObjectId>,
    /// Objects that began an order which replaces those queued before the one of this number.
    pub(crate) redirected: Vec<(ObjectId, u64)>,
    /// Objects that left an order pending, with its number unless it was queued.
    pub(crate) pending: Vec<(ObjectId, Option<u64>)>,
    /// What orders from hooks have done, with the orders that join a queue.
    pub(crate) queue_changes: Vec<(Stamp, ObjectId, QueueChange)>,
    pub(crate) queued: Bins,
    /// The codes that `requests` refer to.
    pub(crate) failures: Vec<&'static str>,
    /// Objects that are no longer busy.
    pub(crate) idle: Vec<ObjectId>,
    /// One chunk's mail from all lanes, each with the number of its lane.
    pub(crate) inbox: Vec<(Envelope<Address>, u32)>,
    pub(crate) scratch: SyncWrapper<TypeMap<Box<dyn Any + Send>>>,
    pub(crate) event_counts: Vec<u64>,
    pub(crate) kills: u64,
    pub(crate) delivered: u64,
    pub(crate) counters: Vec<Counters>,
    pub(crate) stopwatch: Stopwatch,
    /// The failure and the object that caused it, so that any number of threads reports the same.
    pub(crate) fault: Option<(u32, Error)>,
}

impl Lane {
    pub(crate) fn new(number: usize, kinds: &[MessageKind]) -> Self {
        Self {
            number,
            count: 0,
            room: usize::MAX,
            mail: Outbox::new(kinds),
            mail_space: MailSpace::default(),
            later: Outbox::new(kinds),
            effects: Outbox::new(kinds),
            events: Outbox::new(kinds),
            spawn_requests: Vec::new(),
            first_messages: Outbox::new(kinds),
            requests: Vec::new(),
            postponed: Vec::new(),
            removals: Vec::new(),
            redirected: Vec::new(),
            pending: Vec::new(),
            queue_changes: Vec::new(),
            queued: Bins::new(kinds),
            failures: Vec::new(),
            idle: Vec::new(),
            inbox: Vec::new(),
            scratch: SyncWrapper::default(),
            event_counts: vec![0; kinds.len()],
            kills: 0,
            delivered: 0,
            counters: Vec::new(),
            stopwatch: Stopwatch::new(kinds.len()),
            fault: None,
        }
    }

    pub(crate) fn restart_count(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub(crate) fn stamp(&mut self, pass: u32, sender: u32) -> Stamp {
        self.count = self.count.wrapping_add(1);
        Stamp { pass, sender, count: self.count }
    }

    /// Counts a message, an effect or a spawn, and tells whether it is still worth keeping.
    #[inline]
    pub(crate) fn take_room(&mut self) -> bool {
        let had_room = self.room > 0;
        self.room -= usize::from(had_room);
        had_room
    }

    /// How many messages, effects and spawn requests it holds.
    pub(crate) fn load(&self) -> usize {
        let delayed = self.mail.envelopes.len() + self.later.envelopes.len();
        delayed
            + self.effects.envelopes.len()
            + self.first_messages.envelopes.len()
            + self.spawn_requests.len()
    }

    pub(crate) fn drop_load(&mut self) {
        self.mail.clear();
        self.later.clear();
        self.effects.clear();
        self.first_messages.clear();
        self.spawn_requests.clear();
    }

    /// Whether a fault of this object would be the one to report. After a fault, only such objects
    /// still run, so the same one is found in any order of rows, and with few panics.
    #[inline]
    pub(crate) fn is_of_interest(&self, object: ObjectId) -> bool {
        self.fault.as_ref().is_none_or(|&(culprit, _)| object.index() < culprit)
    }

    pub(crate) fn has_work_left(&self) -> bool {
        !(self.effects.is_empty() && self.spawn_requests.is_empty() && self.mail.is_empty())
    }

    #[inline]
    pub(crate) fn report<E: Event>(
        &mut self,
        world: View<'_>,
        sender: u32,
        subject: ObjectId,
        event: impl FnOnce() -> E,
    ) {
        let Some(kind) = world.content().event_kind::<E>() else {
            return self.fail(sender, Error::Unregistered { name: E::NAME, method: "event" });
        };
        self.event_counts[kind.index()] += 1;
        // It is a kind of message only if some class hears it.
        let heard = E::HEARD.then(|| world.content().message_kind::<E>()).flatten();
        let heard = heard.and_then(|kind| Some((world.address(subject, kind)?, kind)));
        let is_watched = world.profiler().log.watches(subject);
        if !(world.records(kind) || heard.is_some() || is_watched) {
            return;
        }
        let (stamp, event) = (self.stamp(world.pass(), sender), event());
        if is_watched {
            world.profiler().log.add(world, subject, kind, &event);
        }
        if let Some((address, kind)) = heard.filter(|_| self.take_room()) {
            self.mail.push(address, stamp, kind, event.clone());
        }
        if world.records(kind) {
            self.events.push(subject, stamp, kind, event);
        }
    }

    #[cold]
    pub(crate) fn fail(&mut self, culprit: u32, error: Error) {
        if self.fault.as_ref().is_none_or(|&(earlier, _)| culprit < earlier) {
            self.fault = Some((culprit, error));
        }
    }
}

/// Lists the items that `stamps` gives for each source, in the order of their stamps.
pub(crate) fn merge<'s, S, I: Iterator<Item = Stamp>>(
    sources: &'s [S],
    stamps: impl Fn(&'s S) -> I,
    merged: &mut Vec<(Stamp, u32, u32)>,
) {
    merged.clear();
    for (lane, source) in (0..).zip(sources) {
        merged.extend((0..).zip(stamps(source)).map(|(index, stamp)| (stamp, lane, index)));
    }
    merged.sort_unstable_by_key(|&(stamp, ..)| stamp);
}
