//! The names that a scenario gives to objects.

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
        let Some(Self { names, spans }) = simulation.modules().get() else { return Vec::new() };
        let has_it = |span: &&Span| names.get(span.name as usize).is_some_and(|name| name == label);
        let mut spans: Vec<_> = spans.iter().filter(has_it).collect();
        spans.sort_unstable_by_key(|span| span.age);
        spans
            .iter()
            .flat_map(|span| span.first..span.end())
            .filter_map(ObjectId::from_bits)
            .collect()
    }

    /// Names a new object, if there is a label for it.
    pub(crate) fn give(simulation: &mut Simulation, object: ObjectId, label: Option<&str>) {
        if let Some(label) = label
            && let Ok(labels) = simulation.modules_mut().request::<Self>()
        {
            labels.extend([(label, &[object][..])].into_iter());
        }
    }

    /// Names objects that have no label yet.
    pub(crate) fn extend<'a>(&mut self, groups: impl Iterator<Item = (&'a str, &'a [ObjectId])>) {
        for (label, objects) in groups {
            let name = self.names.len() as u32;
            self.names.push(label.to_owned());
            for run in objects.chunk_by(|a, b| a.to_bits() + 1 == b.to_bits()) {
                let (first, count) = (run[0].to_bits(), run.len() as u32);
                self.spans.push(Span { first, count, name, age: self.spans.len() as u32 });
            }
        }
        self.spans.sort_by_key(|span| span.first);
    }
}
