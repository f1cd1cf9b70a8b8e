//! The events of the latest tick, and how many of each there have ever been.

use std::collections::BTreeMap;

use phalanx_ecs::State;
use phalanx_ecs::state::{Member, Shape, Sink, Symbols};

use super::Simulation;
use super::lane::merge;
use super::translation::Translation;
use crate::event::{Event, Record, Warning};
use crate::mail::{KindId, MessageKind, Outbox, Stamp};
use crate::math::Vec3;
use crate::save::{SaveError, Series};
use crate::{ObjectId, Position, TemplateId, Tick};

/// Which events are kept.
pub(super) struct EventFilter {
    /// For each kind, whether the game has asked for it.
    pub(super) wanted: Vec<bool>,
    /// Whether all events of changes between ticks are kept, for a recorder.
    pub(super) keeps_changes: bool,
}

/// When an event happened, and to whom.
#[derive(State, Clone, Copy)]
struct Subject {
    tick: Tick,
    object: ObjectId,
    template: TemplateId,
    position: Vec3,
}

pub(super) struct Journal {
    entries: Outbox<Subject>,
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
            self.event_filter.wanted[kind.index()] = on;
            self.choose_events(false);
        }
    }

    /// Starts or stops keeping all events.
    pub fn record_all(&mut self, on: bool) {
        self.event_filter.wanted.fill(on);
        self.choose_events(false);
    }

    /// Tells hooks which events to build, within a tick or for a change between two.
    pub(super) fn choose_events(&mut self, is_change: bool) {
        let EventFilter { wanted, keeps_changes } = &self.event_filter;
        let kinds = self.scene.content.message_kinds().iter().zip(wanted);
        for (builds, (kind, &wanted)) in self.scene.recording.iter_mut().zip(kinds) {
            *builds = wanted || kind.warning.is_some() || (is_change && *keeps_changes);
        }
    }

    /// The kept events of the latest tick, and of any changes just before it, in a fixed order.
    /// The next change or tick discards them.
    pub fn events(&self) -> impl Iterator<Item = Record<'_>> {
        let (entries, content) = (&self.journal.entries, &*self.scene.content);
        let wanted = &self.event_filter.wanted;
        entries.envelopes.iter().filter(|entry| wanted[entry.kind.index()]).map(move |entry| {
            let Subject { tick, object, template, position } = entry.to;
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
            let (tick, object, event) = (self.scene.tick, envelope.to, outbox.open(envelope));
            let subject = self.template_of(object).zip(self.get::<Position>(object));
            let Some((template, &Position(position))) = subject else { continue };
            let kind = &self.scene.content.message_kinds()[envelope.kind.index()];
            if let Some(message) = kind.warning.map(|text| text(event)) {
                let (template, event) = (template.name().to_owned(), kind.state_name);
                (self.on_warning)(&Warning { tick, object, template, event, message });
            }
            let to = Subject { tick, object, template: template.id(), position };
            self.journal.entries.push_any(to, stamp, envelope.kind, event);
        }
        self.lanes.iter_mut().for_each(|lane| lane.events.clear());
    }

    pub(crate) fn keep_events_of_changes(&mut self) {
        self.event_filter.keeps_changes = true;
    }

    /// The events since the latest tick, by kind, each with its place among all of them.
    pub(crate) fn events_of_changes(&self) -> Vec<Series> {
        let entries = &self.journal.entries;
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (place, entry) in (0_u32..).zip(&entries.envelopes).filter(|_| !self.journal.closed) {
            groups.entry(entry.kind.index()).or_default().push((place, entry));
        }
        let series = groups.into_iter().map(|(index, group)| {
            let kind = &self.scene.content.message_kinds()[index];
            Series::new(&kind.title(), stored_shape(kind), |bytes| {
                bytes.list(group.iter(), |&(place, entry), bytes| {
                    place.write(bytes);
                    entry.to.write(bytes);
                    (kind.write)(entries.open(entry), bytes);
                });
            })
        });
        series.collect()
    }

    /// Puts back what [`events_of_changes`](Self::events_of_changes) gave, just after a load.
    pub(crate) fn repeat_events(
        &mut self,
        all: &[Series],
        names: &Symbols,
    ) -> Result<(), SaveError> {
        let (content, entries) = (&*self.scene.content, &mut self.journal.entries);
        let mut translation = Translation::new(names, content);
        let kinds = (0..).map(KindId).zip(content.message_kinds());
        for (id, kind) in kinds.filter(|(id, _)| self.event_filter.wanted[id.index()]) {
            let title = kind.title();
            let Some(series) = all.iter().find(|series| series.name == title) else { continue };
            translation.read(&title, series, &stored_shape(kind), None, |source| {
                source.list::<_, ()>(|source| {
                    let (count, subject) = State::read(source)?;
                    let stamp = Stamp { pass: 0, sender: 0, count };
                    entries.push_any(subject, stamp, id, &*(kind.read)(source)?);
                    Ok(())
                })
            })?;
        }
        entries.envelopes.sort_by_key(|entry| entry.stamp);
        Ok(())
    }
}

fn stored_shape(kind: &MessageKind) -> Shape {
    Shape::Record(vec![
        Member::new("place", u32::shape()),
        Member::new("subject", Subject::shape()),
        Member::new("value", (kind.shape)()),
    ])
}
