//! Turns entries into typed values, and gives each problem its place.

use std::any::Any;
use std::mem;
use std::ops::{Bound, RangeBounds};

use crate::diagnostics::{Diagnostic, Diagnostics, Location, Problem};
use crate::text::{Entry, Words, leftover};

/// Reads [`Params`](trait@crate::Params) from entries.
///
/// ```
/// use phalanx_content::{Diagnostics, Dialect, Layer, Library, Params, Reader};
///
/// #[derive(Params)]
/// struct Cart {
///     wheels: u32,
/// }
///
/// let layer = Layer::memory("pack", [("a.ini", "Object Cart\nWheels = 4\nWheel = 2\nEnd")]);
/// let mut diagnostics = Diagnostics::default();
/// let library = Library::load(&[layer], &Dialect::new(), &mut diagnostics);
///
/// let entries = library.templates()[0].entries();
/// let cart: Cart = Reader::new(&mut diagnostics, &mut ()).read(entries, "Cart");
/// assert_eq!(cart.wheels, 4);
/// assert!(diagnostics.to_string().contains("unknown key `Wheel` in Cart"));
/// ```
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

    /// Whether the definition being read has not given `key` before. If so, a list that the key
    /// adds to holds only what was inherited or patched, and should start afresh.
    pub fn starts_list(&mut self, key: &'static str) -> bool {
        let is_first = !self.progress.lists.contains(&key);
        if is_first {
            self.progress.lists.push(key);
        }
        is_first
    }

    pub(super) fn entry(&self) -> Option<&Entry> {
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

    /// Runs `read` on each entry of a block, and reports the problems that it gives at their lines.
    /// It is for keys that are only known at run time.
    pub fn each_entry(
        &mut self,
        entries: &[Entry],
        mut read: impl FnMut(&Entry, &mut Self) -> Option<Problem>,
    ) {
        let outer = mem::take(&mut self.progress);
        for entry in entries {
            let previous = self.progress.entry.replace(entry.clone());
            if previous.is_some_and(|previous| !previous.is_beside(entry)) {
                self.progress.lists.clear();
            }
            if let Some(problem) = read(entry, self) {
                self.report(problem);
            }
        }
        self.progress = outer;
    }
}
