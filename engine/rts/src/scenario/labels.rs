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

    /// Names objects that have no label yet.
    pub(super) fn extend<'a>(&mut self, groups: impl Iterator<Item = (&'a str, &'a [ObjectId])>) {
        for (label, objects) in groups {
            let name = self.names.len() as u32;
            self.names.push(label.to_owned());
            let runs = objects.chunk_by(|a, b| a.to_bits() + 1 == b.to_bits());
            let span =
                |run: &[ObjectId]| Span { first: run[0].to_bits(), count: run.len() as u32, name };
            self.spans.extend(runs.map(span));
        }
        self.spans.sort_unstable_by_key(|span| span.first);
    }
}
