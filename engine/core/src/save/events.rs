//! The events of changes between ticks, as a recording keeps them.

use std::collections::BTreeMap;

use phalanx_ecs::State;
use phalanx_ecs::state::{Member, Shape, Sink, Symbols};

use super::{SaveError, Series, Translation};
use crate::mail::{KindId, MessageKind, Stamp};
use crate::sim::{Simulation, Subject};

impl Simulation {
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
                    entries.push_any(subject, stamp, id, &*kind.read(source)?);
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
        Member::new("value", kind.shape()),
    ])
}
