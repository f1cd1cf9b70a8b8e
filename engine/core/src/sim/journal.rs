//! The events of the latest tick, and how many of each there have ever been.

use phalanx_ecs::State;

use crate::base::math::Vec3;

use super::Simulation;
use crate::base::{ObjectId, Position, Team, Tick};
use crate::mail::{KindId, MessageKind, Outbox};
use crate::object::{Event, Record, TemplateId, Warning, merge};

/// Which events are kept.
pub(crate) struct EventFilter {
    /// For each kind, whether the game has asked for it.
    pub(crate) wanted: Vec<bool>,
    /// Whether all events of changes between ticks are kept, for a recorder.
    pub(crate) keeps_changes: bool,
}

/// When an event happened, and to whom.
#[derive(State, Clone, Copy)]
pub(crate) struct Subject {
    tick: Tick,
    object: ObjectId,
    template: TemplateId,
    team: Team,
    position: Vec3,
}

pub(crate) struct Journal {
    pub(crate) entries: Outbox<Subject>,
    /// Whether a tick has ended since the last entry, so that the next starts afresh.
    pub(crate) closed: bool,
    pub(crate) counts: Vec<u64>,
    pub(crate) kills: u64,
}

impl Journal {
    pub(crate) fn new(kinds: &[MessageKind]) -> Self {
        Self { entries: Outbox::new(kinds), closed: false, counts: vec![0; kinds.len()], kills: 0 }
    }

    pub(crate) fn close(&mut self) {
        self.closed = true;
    }
}

impl Simulation {
    /// Starts or stops keeping one type of event. This never changes a result.
    pub fn record<E: Event>(&mut self, on: bool) {
        if let Some(kind) = self.scene.content.event_kind::<E>() {
            self.record_kind(kind, on);
        }
    }

    pub(crate) fn record_kind(&mut self, kind: KindId, on: bool) {
        self.event_filter.wanted[kind.index()] = on;
        self.choose_events(false);
    }

    /// Starts or stops keeping all events.
    pub fn record_all(&mut self, on: bool) {
        self.event_filter.wanted.fill(on);
        self.choose_events(false);
    }

    /// Tells hooks which events to build, within a tick or for a change between two.
    pub(crate) fn choose_events(&mut self, is_change: bool) {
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
            let Subject { tick, object, template, team, position } = entry.to;
            let kind = &content.message_kinds()[entry.kind.index()];
            Record {
                tick,
                object,
                template,
                team,
                position,
                kind,
                event: entries.open(entry),
                symbols: content.symbols(),
            }
        })
    }

    /// How many events of a type there have been, kept or not.
    pub fn count<E: Event>(&self) -> u64 {
        self.scene.content.event_kind::<E>().map_or(0, |kind| self.count_kind(kind))
    }

    pub(crate) fn count_kind(&self, kind: KindId) -> u64 {
        let pending = self.lanes.iter().map(|lane| lane.event_counts[kind.index()]);
        self.journal.counts[kind.index()] + pending.sum::<u64>()
    }

    /// How many objects have died of an enemy's hit.
    pub fn kills(&self) -> u64 {
        self.journal.kills + self.lanes.iter().map(|lane| lane.kills).sum::<u64>()
    }

    pub(crate) fn collect_events(&mut self) {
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
            let team = self.get(object).copied().unwrap_or_default();
            let to = Subject { tick, object, template: template.id(), team, position };
            self.journal.entries.push_any(to, stamp, envelope.kind, event);
        }
        self.lanes.iter_mut().for_each(|lane| lane.events.clear());
    }
}
