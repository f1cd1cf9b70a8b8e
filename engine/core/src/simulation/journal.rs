//! The events of the latest tick, and how many of each there have ever been.

use super::Simulation;
use super::lane::merge;
use crate::event::{Event, Record};
use crate::mail::{MessageKind, Outbox};
use crate::math::Vec3;
use crate::{ObjectId, Position, TemplateId, Tick};

pub(super) struct Journal {
    entries: Outbox<(Tick, ObjectId, TemplateId, Vec3)>,
    /// Whether a tick has ended since the last entry, so that the next starts afresh.
    closed: bool,
    pub(super) counts: Vec<u64>,
    pub(super) kills: u64,
}

impl Journal {
    pub(super) fn new(kinds: &[MessageKind]) -> Self {
        Self { entries: Outbox::new(kinds), closed: false, counts: vec![0; kinds.len()], kills: 0 }
    }

    pub(super) fn close(&mut self) {
        self.closed = true;
    }
}

impl Simulation {
    /// Starts or stops keeping one type of event. This never changes a result.
    pub fn record<E: Event>(&mut self, on: bool) {
        if let Some(kind) = self.scene.content.event_kind::<E>() {
            self.scene.recording[kind.index()] = on;
        }
    }

    /// Starts or stops keeping all events.
    pub fn record_all(&mut self, on: bool) {
        self.scene.recording.fill(on);
    }

    /// The kept events of the latest tick, and of any changes just before it, in a fixed order.
    /// The next change or tick discards them.
    pub fn events(&self) -> impl Iterator<Item = Record<'_>> {
        let (entries, content) = (&self.journal.entries, &*self.scene.content);
        entries.envelopes.iter().map(move |entry| {
            let (tick, object, template, position) = entry.to;
            let kind = &content.message_kinds()[entry.kind.index()];
            Record {
                tick,
                object,
                template,
                position,
                kind,
                event: entries.open(entry),
                symbols: content.symbols(),
            }
        })
    }

    /// How many events of a type there have been, kept or not.
    pub fn count<E: Event>(&self) -> u64 {
        let Some(kind) = self.scene.content.event_kind::<E>() else { return 0 };
        let pending = self.lanes.iter().map(|lane| lane.event_counts[kind.index()]);
        self.journal.counts[kind.index()] + pending.sum::<u64>()
    }

    /// How many objects have died of an enemy's hit.
    pub fn kills(&self) -> u64 {
        self.journal.kills + self.lanes.iter().map(|lane| lane.kills).sum::<u64>()
    }

    pub(super) fn collect_events(&mut self) {
        if std::mem::take(&mut self.journal.closed) {
            self.journal.entries.clear();
        }
        merge(
            &self.lanes,
            |lane| lane.events.envelopes.iter().map(|each| each.stamp),
            &mut self.buffers.merged,
        );
        for &(stamp, lane, index) in &self.buffers.merged {
            let outbox = &self.lanes[lane as usize].events;
            let envelope = &outbox.envelopes[index as usize];
            let id = envelope.to;
            let subject = self
                .template_of(id)
                .map(|template| template.id())
                .zip(self.get::<Position>(id).copied());
            if let Some((template, position)) = subject {
                let to = (self.scene.tick, id, template, position.0);
                self.journal.entries.push_any(to, stamp, envelope.kind, outbox.open(envelope));
            }
        }
        self.lanes.iter_mut().for_each(|lane| lane.events.clear());
    }
}
