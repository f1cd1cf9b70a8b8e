//! What one worker collects while it runs hooks.

use std::any::Any;

use phalanx_ecs::TypeMap;

use super::Birth;
use crate::event::Event;
use crate::mail::{Address, Envelope, MessageKind, Outbox, Recipient, Stamp};
use crate::profile::Counters;
use crate::{Effect, Error, ObjectId, Tick, Ticks, View};

/// A change to a row's bookkeeping, which is made once the hook has let go of the row.
#[derive(Clone, Copy)]
pub(crate) enum Request {
    Sleep(u16, Tick),
    Wake(u16),
    Remove,
    FinishOrder,
}

/// The alignment keeps two workers off each other's cache lines.
#[repr(align(128))]
pub(crate) struct Lane {
    count: u32,
    /// How much more its hooks may send in this pass. At 0 the pass has failed.
    pub(super) room: usize,
    pub(crate) mail: Outbox<Address>,
    pub(crate) later: Outbox<(Tick, Recipient)>,
    pub(super) effects: Outbox<()>,
    pub(super) events: Outbox<ObjectId>,
    pub(crate) births: Vec<Birth>,
    /// Messages for objects that do not exist yet.
    pub(crate) gifts: Outbox<()>,
    pub(crate) requests: Vec<(u8, Request)>,
    pub(super) postponed: Vec<super::postponed::Postponed>,
    pub(super) removals: Vec<ObjectId>,
    /// Objects that began an order which replaces those queued before the one of this number.
    pub(super) redirected: Vec<(ObjectId, u64)>,
    /// Objects that left an order pending, with its number unless it was queued.
    pub(super) pending: Vec<(ObjectId, Option<u64>)>,
    /// Objects that are no longer busy.
    pub(super) idle: Vec<ObjectId>,
    /// One chunk's mail from all lanes, each with the number of its lane.
    pub(super) inbox: Vec<(Envelope<Address>, u32)>,
    pub(crate) scratch: TypeMap<Box<dyn Any + Send>>,
    pub(super) event_counts: Vec<u64>,
    pub(super) kills: u64,
    pub(super) delivered: u64,
    pub(super) counters: Vec<Counters>,
    /// With the object that caused it, so that the same one is reported on any number of threads.
    pub(super) fault: Option<(u32, Error)>,
}

impl Lane {
    pub(super) fn new(kinds: &[MessageKind]) -> Self {
        Self {
            count: 0,
            room: usize::MAX,
            mail: Outbox::new(kinds),
            later: Outbox::new(kinds),
            effects: Outbox::new(kinds),
            events: Outbox::new(kinds),
            births: Vec::new(),
            gifts: Outbox::new(kinds),
            requests: Vec::new(),
            postponed: Vec::new(),
            removals: Vec::new(),
            redirected: Vec::new(),
            pending: Vec::new(),
            idle: Vec::new(),
            inbox: Vec::new(),
            scratch: TypeMap::default(),
            event_counts: vec![0; kinds.len()],
            kills: 0,
            delivered: 0,
            counters: Vec::new(),
            fault: None,
        }
    }

    pub(super) fn restart_count(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub(crate) fn stamp(&mut self, pass: u32, sender: u32) -> Stamp {
        self.count = self.count.wrapping_add(1);
        Stamp { pass, sender, count: self.count }
    }

    /// Counts a message, an effect or a birth, and tells whether it is still worth keeping.
    #[inline]
    pub(crate) fn take_room(&mut self) -> bool {
        let had_room = self.room > 0;
        self.room -= usize::from(had_room);
        had_room
    }

    /// How many messages, effects and births it holds.
    pub(super) fn load(&self) -> usize {
        let letters = self.mail.envelopes.len() + self.later.envelopes.len();
        letters + self.effects.envelopes.len() + self.gifts.envelopes.len() + self.births.len()
    }

    pub(super) fn drop_load(&mut self) {
        self.mail.clear();
        self.later.clear();
        self.effects.clear();
        self.gifts.clear();
        self.births.clear();
    }

    /// Whether a fault of this object would be the one to report. After a fault, only such objects
    /// still run, so the same one is found in any order of rows, and with few panics.
    #[inline]
    pub(super) fn is_of_interest(&self, object: ObjectId) -> bool {
        self.fault.as_ref().is_none_or(|&(culprit, _)| object.index() < culprit)
    }

    pub(super) fn has_aftermath(&self) -> bool {
        !(self.effects.is_empty() && self.births.is_empty() && self.mail.is_empty())
    }

    pub(crate) fn defer<E: Effect>(
        &mut self,
        world: View<'_>,
        stamp: Stamp,
        delay: Ticks,
        effect: E,
    ) {
        match world.content().effect_kind::<E>() {
            Some(_) if !self.take_room() => {}
            Some(kind) if delay == Ticks(0) => self.effects.push((), stamp, kind, effect),
            Some(kind) => {
                self.later.push((world.tick() + delay, Recipient::WORLD), stamp, kind, effect)
            }
            None => {
                self.fail(stamp.sender, Error::Unregistered { name: E::NAME, method: "effect" })
            }
        }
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
        if world.records(kind) {
            let stamp = self.stamp(world.pass(), sender);
            self.events.push(subject, stamp, kind, event());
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
pub(super) fn merge<'s, S, I: Iterator<Item = Stamp>>(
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
