//! Zones and counters that a hook names itself. Nothing here can affect a result.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use super::{Context, Profiler, Tally};

/// A thread keeps so many names apart, since a script may make up a new one in each call.
const MOST_NAMES: usize = 1024;
const OTHERS: &str = "(other names)";

/// What a named part of a [`Profile`](crate::Profile) is.
///
/// Modules, [`Effect`](Self::Effect) and [`Engine`](Self::Engine) add up to the time of their steps.
/// The others are further views of that same time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum WorkKind {
    /// A type of effect.
    Effect,
    /// What the engine does between hooks.
    Engine,
    /// A type of message or order, with all the hooks that it runs.
    Message,
    /// A script.
    Script,
    /// A [zone](Context::zone) in a hook.
    Zone,
    /// A [counter](Context::count), which has no time.
    Counter,
}

impl WorkKind {
    /// Its name in reports, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Effect => "effect",
            Self::Engine => "engine",
            Self::Message => "message",
            Self::Script => "script",
            Self::Zone => "zone",
            Self::Counter => "counter",
        }
    }
}

/// One lane's tallies. Only its own thread takes the lock while a tick runs.
#[derive(Default)]
#[repr(align(128))]
pub(crate) struct NamedTallies {
    /// Apart from the lock, so that a profile can borrow them.
    names: OnceLock<Box<[OnceLock<String>]>>,
    book: Mutex<Book>,
}

#[derive(Default)]
struct Book {
    places: BTreeMap<WorkKind, BTreeMap<String, usize>>,
    tallies: Vec<(WorkKind, Tally)>,
}

impl NamedTallies {
    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn place(&self, kind: WorkKind, name: &str) -> usize {
        let Book { places, tallies } = &mut *self.book();
        let places = places.entry(kind).or_default();
        let is_full = tallies.len() >= MOST_NAMES && !places.contains_key(name);
        let name = if is_full { OTHERS } else { name };
        places.get(name).copied().unwrap_or_else(|| {
            let names = self.names.get_or_init(|| vec![OnceLock::new(); MOST_NAMES + 8].into());
            names[tallies.len()].get_or_init(|| name.to_owned());
            places.insert(name.to_owned(), tallies.len());
            tallies.push((kind, Tally::default()));
            tallies.len() - 1
        })
    }

    fn add(&self, place: usize, tally: Tally) {
        self.book().tallies[place].1 += tally;
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = ((WorkKind, &str), Tally)> {
        let names = self.names.get().into_iter().flatten().map_while(OnceLock::get);
        let tallies = self.book().tallies.clone();
        names.zip(tallies).map(|(name, (kind, tally))| ((kind, name.as_str()), tally))
    }
}

/// Makes zones and counts for a hook, without borrowing its [`Context`].
#[derive(Clone, Copy)]
pub struct Meter<'a> {
    profiler: &'a Profiler,
    lane: usize,
}

impl<'a> Meter<'a> {
    /// Like [`Context::zone`], for any kind of work.
    #[inline]
    pub fn zone(self, kind: WorkKind, name: &str) -> Zone<'a> {
        Zone(self.profiler.is_on.then(|| {
            let place = self.profiler.named[self.lane].place(kind, name);
            (self, place, self.profiler.start(name))
        }))
    }

    /// Like [`Context::count`].
    #[inline]
    pub fn count(self, name: &str, amount: u64) {
        if self.profiler.timing {
            let tallies = &self.profiler.named[self.lane];
            tallies.add(tallies.place(WorkKind::Counter, name), Tally { nanos: 0, calls: amount });
        }
    }
}

/// A span of a hook that is measured under a name of its own. It ends when it is dropped.
#[must_use = "it ends when it is dropped, so bind it, as in `let _zone = ..`"]
pub struct Zone<'a>(Option<(Meter<'a>, usize, Option<Instant>)>);

impl Drop for Zone<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some((Meter { profiler, lane }, place, started)) = self.0 {
            let tally = Tally {
                nanos: profiler.stop(started).as_nanos() as u64,
                calls: started.is_some().into(),
            };
            profiler.named[lane].add(place, tally);
        }
    }
}

impl<'a> Context<'a> {
    /// Begins a zone, which profiles and traces show under this name. With neither, it does nothing.
    ///
    /// ```
    /// # fn hook(cx: &mut phalanx_core::Context<'_>) {
    /// let _zone = cx.zone("plan a route");
    /// cx.count("cells visited", 120);
    /// # }
    /// ```
    #[inline]
    pub fn zone(&self, name: &str) -> Zone<'a> {
        self.meter().zone(WorkKind::Zone, name)
    }

    /// Adds to a counter, which profiles show under this name.
    #[inline]
    pub fn count(&self, name: &str, amount: u64) {
        self.meter().count(name, amount);
    }

    /// For code that measures on the hook's behalf, such as a script's host.
    #[inline]
    pub fn meter(&self) -> Meter<'a> {
        Meter { profiler: self.world().profiler(), lane: self.lane.number }
    }
}
