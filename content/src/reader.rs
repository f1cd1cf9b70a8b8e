//! Turns entries into typed values, and gives each problem its place.

use std::any::Any;
use std::mem;
use std::ops::{Bound, RangeBounds};

use crate::{
    Diagnostic, Diagnostics, Entry, Field, Key, Location, Params, Problem, Words, leftover,
};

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
        self.entry().map(Entry::location)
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
        self.read_with(entries, Some((owner, P::keys)))
    }

    /// Like [`read`](Self::read), but passes over unknown keys, for structs that share a block.
    pub fn read_known<P: Params>(&mut self, entries: &[Entry]) -> P {
        self.read_with(entries, None)
    }

    /// Reads the inside of an entry that must be a block.
    pub fn block<P: Params>(&mut self, entry: &Entry) -> Result<P, Problem> {
        let key = entry.key();
        match entry.children() {
            Some(children) => Ok(self.read(children, key)),
            None => Err(Problem::error(format!("expected `{key}` to open a block here"))),
        }
    }

    /// Gives the words of an entry to `read`, and warns of those that it leaves.
    pub fn line<T>(
        &mut self,
        entry: &Entry,
        read: impl FnOnce(&mut Words<'_>, &mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let mut words = entry.words();
        let value = read(&mut words, self)?;
        self.report_leftover(entry, &words);
        Ok(value)
    }

    /// Reads a whole [`line`](Self::line) into a field.
    #[inline(never)]
    pub fn field<T: Field>(&mut self, entry: &Entry, field: &mut T) -> Result<(), Problem> {
        self.line(entry, |words, reader| field.read(words, reader))
    }

    /// Reads a whole [`line`](Self::line) as a new value, starting from its default.
    #[inline(never)]
    pub fn line_value<T: Field + Default>(&mut self, entry: &Entry) -> Result<T, Problem> {
        self.line(entry, |words, reader| reader.value(words))
    }

    /// The number in an inclusive range that is nearest to `value`. If that is another, it warns.
    ///
    /// `unit` is the value of a written 1, which lets the warning use the file's units.
    pub fn clamp<T: Copy + PartialOrd + Into<f64>>(
        &mut self,
        value: T,
        range: impl RangeBounds<T>,
        unit: f32,
    ) -> T {
        let (side, bound) = match (range.start_bound(), range.end_bound()) {
            (Bound::Included(&least), _) if value < least => ("least", least),
            (_, Bound::Included(&most)) if value > most => ("most", most),
            _ => return value,
        };
        self.report_clamp(side, bound.into() / f64::from(unit));
        bound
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

    pub(crate) fn entry(&self) -> Option<&Entry> {
        self.progress.entry.as_ref()
    }

    fn report_leftover(&mut self, entry: &Entry, words: &Words<'_>) {
        if let Some(problem) = leftover::check(entry, words) {
            self.diagnostics.push(problem.at(entry.location()));
        }
    }

    fn report_clamp(&mut self, side: &str, bound: f64) {
        // The digits that an `f32` does not have would only show the error of converting units.
        let bound = format!("{bound:.5e}").parse().unwrap_or(bound);
        let key = self.entry().map_or("", Entry::key);
        let message = format!("the {side} that `{key}` allows is {bound}, so that is used");
        self.report(Problem::warning(message));
    }

    fn read_with<P: Params>(&mut self, entries: &[Entry], owner: Option<Owner<'_>>) -> P {
        let mut params = P::blank();
        self.apply(entries, &mut params, owner);
        params
    }

    /// It is not generic, since a game has hundreds of types of parameters.
    fn apply(&mut self, entries: &[Entry], params: &mut dyn Settable, owner: Option<Owner<'_>>) {
        let outer = mem::take(&mut self.progress);
        for entry in entries {
            let previous = self.progress.entry.replace(entry.clone());
            if previous.is_some_and(|previous| !previous.is_beside(entry)) {
                self.progress.lists.clear();
            }
            let unknown = || {
                let ((owner, keys), key) = (owner?, entry.key());
                let problem = Problem::warning(format!("unknown key `{key}` in {owner}"));
                Some(problem.suggest(key, keys().iter().map(|known| known.name)))
            };
            if let Some(problem) = params.take(entry, self).map_or_else(unknown, Result::err) {
                self.report(problem);
            }
        }
        self.progress = outer;
    }
}

/// The name and the keys of a block whose unknown keys draw warnings.
type Owner<'a> = (&'a str, fn() -> Vec<Key>);

/// [`Params::set`] without the type.
trait Settable {
    fn take(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>>;
}

impl<P: Params> Settable for P {
    fn take(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        self.set(entry, reader)
    }
}
