//! Turns entries into typed values, and gives each problem its place.

use std::any::Any;
use std::mem;

use crate::{Diagnostic, Diagnostics, Entry, Field, Location, Params, Problem, Words};

/// Reads [`Params`](trait@Params) from entries.
pub struct Reader<'a> {
    diagnostics: &'a mut Diagnostics,
    context: &'a mut dyn Any,
    progress: Progress,
}

/// How far reading has got in one list of entries.
#[derive(Default)]
struct Progress {
    entry: Option<Entry>,
    /// The list keys that the entry's definition has given so far.
    lists: Vec<&'static str>,
}

impl<'a> Reader<'a> {
    /// A reader that reports to `diagnostics`. Fields can reach `context`: name tables, say.
    pub fn new(diagnostics: &'a mut Diagnostics, context: &'a mut dyn Any) -> Self {
        Self { diagnostics, context, progress: Progress::default() }
    }

    /// The context, if it is a `T`.
    pub fn context<T: Any>(&mut self) -> Option<&mut T> {
        self.context.downcast_mut()
    }

    /// Where the entry being read is written.
    pub fn location(&self) -> Option<Location> {
        self.progress.entry.as_ref().map(Entry::location)
    }

    /// Reports a problem at the entry being read, for a field that goes on after it.
    pub fn report(&mut self, problem: Problem) {
        self.diagnostics.push(match self.location() {
            Some(location) => problem.at(location),
            None => Diagnostic::from(problem),
        });
    }

    /// Applies the entries in order to a blank `P`. A key that `P` does not know is a warning,
    /// which names `owner`.
    pub fn read<P: Params>(&mut self, entries: &[Entry], owner: &str) -> P {
        self.read_with(entries, |key| {
            let problem = Problem::warning(format!("unknown key `{key}` in {owner}"));
            Some(problem.suggest(key, P::keys().iter().map(|known| known.name)))
        })
    }

    /// Like [`read`](Self::read), but passes over unknown keys, for structs that share a block.
    pub fn read_known<P: Params>(&mut self, entries: &[Entry]) -> P {
        self.read_with(entries, |_| None)
    }

    /// Reads the inside of an entry that must be a block.
    pub fn block<P: Params>(&mut self, entry: &Entry) -> Result<P, Problem> {
        let key = entry.key();
        match entry.children() {
            Some(children) => Ok(self.read(children, key)),
            None => Err(Problem::error(format!("expected `{key}` to open a block here"))),
        }
    }

    /// Reads a new value, starting from its default.
    pub fn value<T: Field + Default>(&mut self, words: &mut Words<'_>) -> Result<T, Problem> {
        let mut value = T::default();
        value.read(words, self)?;
        Ok(value)
    }

    /// Whether the definition being read has not given `key` before. If so, a list that the key
    /// adds to holds only what was inherited or patched, and should start afresh.
    pub fn starts_list(&mut self, key: &'static str) -> bool {
        let is_first = !self.progress.lists.contains(&key);
        if is_first {
            self.progress.lists.push(key);
        }
        is_first
    }

    fn read_with<P: Params>(
        &mut self,
        entries: &[Entry],
        unknown: impl Fn(&str) -> Option<Problem>,
    ) -> P {
        let outer = mem::take(&mut self.progress);
        let mut params = P::blank();
        for entry in entries {
            let previous = self.progress.entry.replace(entry.clone());
            if previous.is_some_and(|previous| !previous.is_beside(entry)) {
                self.progress.lists.clear();
            }
            let outcome = params.set(entry, self);
            if let Some(problem) = outcome.map_or_else(|| unknown(entry.key()), Result::err) {
                self.report(problem);
            }
        }
        self.progress = outer;
        params
    }
}
