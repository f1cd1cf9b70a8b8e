//! Reads stored state with today's types and names, and takes note of what did not carry over.

use phalanx_ecs::state::{Adaptation, Adapter, ReadError, Shape, Source, Symbols};

use super::{SaveError, Series};
use crate::mail::{KindId, Waiting};
use crate::object::Content;

/// How a loaded simulation differs from the one that was saved. Each entry is for people to read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LoadReport {
    /// The rules whose versions differ, and the classes and types of state that do.
    pub rules: Vec<String>,
    /// The definitions of content that differ.
    pub definitions: Vec<String>,
    /// The objects, modules, fields and messages in the save that have no place now.
    pub dropped: Vec<String>,
    /// The modules and fields that the save had no value for.
    pub defaulted: Vec<String>,
    /// How many objects were dropped, since their templates are gone.
    pub lost_objects: usize,
}

impl LoadReport {
    /// Whether nothing differs, so that the match goes on just as it would have.
    pub fn is_exact(&self) -> bool {
        *self == Self::default()
    }
}

pub(super) struct Translation<'a> {
    from: &'a Symbols,
    content: &'a Content,
    pub(super) report: LoadReport,
}

impl<'a> Translation<'a> {
    pub(super) fn new(from: &'a Symbols, content: &'a Content) -> Self {
        Self { from, content, report: LoadReport::default() }
    }

    /// A fresh translation for another thread, to [`join`](Self::join) afterwards.
    pub(super) fn fork(&self) -> Self {
        Self::new(self.from, self.content)
    }

    pub(super) fn join(&mut self, fork: Self) {
        self.report.dropped.extend(fork.report.dropped);
        self.report.defaulted.extend(fork.report.defaulted);
    }

    /// A source for bytes that need no translating.
    pub(super) fn source<'b>(&self, bytes: &'b [u8]) -> Source<'b>
    where
        'a: 'b,
    {
        Source::new(bytes, self.content.symbols())
    }

    /// Hands `read` the list of a series in `shape`. `place` names it in the report and in errors.
    pub(super) fn read<T>(
        &mut self,
        place: &str,
        series: &Series,
        shape: &Shape,
        default: Option<&[u8]>,
        read: impl FnOnce(&mut Source<'_>) -> Result<T, ReadError>,
    ) -> Result<T, SaveError> {
        let mut adapter = Adapter::new(self.from, self.content.symbols());
        let list = adapter.adapt(series.list(), &series.shape, shape, default);
        for adaptation in adapter.finish() {
            let (entries, path) = match adaptation {
                Adaptation::Dropped(path) => (&mut self.report.dropped, path),
                Adaptation::Defaulted(path) => (&mut self.report.defaulted, path),
            };
            entries.push(if path.is_empty() {
                place.to_owned()
            } else {
                format!("{place}.{path}")
            });
        }
        let outcome = list.and_then(|list| read(&mut self.source(&list)));
        outcome.map_err(|error| SaveError::Damaged(format!("in {place}, {error}")))
    }

    /// Adds stored messages, orders and effects to those that wait.
    pub(super) fn mail(
        &mut self,
        stored: &[Series],
        waiting: &mut Waiting,
    ) -> Result<(), SaveError> {
        for series in stored {
            let place = format!("the waiting {}", series.name);
            let mut kinds = (0..).map(KindId).zip(self.content.message_kinds());
            let Some((id, kind)) = kinds.find(|(_, kind)| kind.title() == series.name) else {
                self.report.dropped.push(place);
                continue;
            };
            let symbols = self.content.symbols();
            self.read(&place, series, &kind.stored_shape(), None, |source| {
                source.list::<_, ()>(|source| waiting.read_entry(id, kind, symbols, source))
            })?;
        }
        waiting.sort_queues();
        Ok(())
    }
}
