//! The names that a scenario gives to objects.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

/// The world module that remembers labels, also those of objects that are gone.
///
/// Objects that are placed together have consecutive ids, so a label costs the same for any number.
#[derive(State, Clone, Debug, Default)]
pub struct Labels {
    names: Vec<String>,
    /// Sorted, and never overlapping.
    spans: Vec<Span>,
}

/// Consecutive ids, as their bits, that share a name.
#[derive(State, Clone, Copy, Debug)]
struct Span {
    first: u64,
    count: u32,
    name: u32,
    /// How many spans there were before it.
    age: u32,
}

impl Span {
    fn end(&self) -> u64 {
        self.first + u64::from(self.count)
    }
}

impl WorldModule<Simulation> for Labels {}

impl Labels {
    /// An object's label, if the scenario gave it one.
    pub fn of(simulation: &Simulation, object: ObjectId) -> Option<&str> {
        let Self { names, spans } = simulation.modules().get()?;
        let bits = object.to_bits();
        let span = spans.get(spans.partition_point(|span| span.end() <= bits))?;
        names.get(span.name as usize).filter(|_| span.first <= bits).map(String::as_str)
    }

    /// The objects that have had a label, in the order they were given it.
    pub fn objects(simulation: &Simulation, label: &str) -> Vec<ObjectId> {
        Self::groups(simulation, [label]).into_values().next().unwrap_or_default()
    }

    /// The [objects](Self::objects) of many labels, in one pass.
    pub(crate) fn groups<'a>(
        simulation: &Simulation,
        labels: impl IntoIterator<Item = &'a str>,
    ) -> BTreeMap<&'a str, Vec<ObjectId>> {
        let mut groups: BTreeMap<_, _> = labels.into_iter().map(|it| (it, Vec::new())).collect();
        let Some(Self { names, spans }) = simulation.modules().get() else { return groups };
        let named = spans.iter().filter_map(|span| Some((span, &**names.get(span.name as usize)?)));
        let mut wanted: Vec<_> = named.filter(|(_, name)| groups.contains_key(name)).collect();
        wanted.sort_unstable_by_key(|(span, _)| span.age);
        for (span, name) in wanted {
            let ids = (span.first..span.end()).filter_map(ObjectId::from_bits);
            groups.get_mut(name).into_iter().for_each(|group| group.extend(ids.clone()));
        }
        groups
    }

    /// Names a new object, if there is a label for it.
    pub(crate) fn give(simulation: &mut Simulation, object: ObjectId, label: Option<&str>) {
        if let Some(label) = label
            && let Ok(labels) = simulation.modules_mut().request::<Self>()
        {
            labels.add(label, &[object]);
            let (last, spans) = (labels.spans.len() - 1, &mut labels.spans);
            let place = spans[..last].partition_point(|span| span.first <= object.to_bits());
            spans[place..].rotate_right(1);
        }
    }

    /// Names objects that have no label yet.
    pub(crate) fn extend<'a>(&mut self, groups: impl Iterator<Item = (&'a str, &'a [ObjectId])>) {
        groups.for_each(|(label, objects)| self.add(label, objects));
        self.spans.sort_by_key(|span| span.first);
    }

    /// Leaves the new spans at the end.
    fn add(&mut self, label: &str, objects: &[ObjectId]) {
        let name = self.names.len() as u32;
        self.names.push(label.to_owned());
        for run in objects.chunk_by(|a, b| a.to_bits() + 1 == b.to_bits()) {
            let (first, count) = (run[0].to_bits(), run.len() as u32);
            self.spans.push(Span { first, count, name, age: self.spans.len() as u32 });
        }
    }
}
