//! A component and an executor that panic when a test tells them to.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex};
use std::thread;

use phalanx_ecs::state::{ReadError, Shape, Sink, Source};
use phalanx_ecs::{Entity, Prepared, State, World};
use phalanx_jobs::Executor;

/// The payload of a panic that a test has asked for.
struct Injected;

/// Panics without printing anything.
pub(crate) fn inject() -> ! {
    resume_unwind(Box::new(Injected))
}

/// The result of `work`, or `None` after an injected panic. Any other panic fails the test.
pub(crate) fn attempt<T>(work: impl FnOnce() -> T) -> Option<T> {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => Some(result),
        Err(payload) if payload.is::<Injected>() => None,
        Err(payload) => resume_unwind(payload),
    }
}

/// Which calls panic.
#[derive(Clone, Copy, Default)]
pub(crate) struct Faults {
    /// Clones panic once this many have succeeded.
    pub(crate) clones_after: Option<usize>,
    /// Drops panic once this many have succeeded.
    pub(crate) drops_after: Option<usize>,
}

#[derive(Default)]
struct Counts {
    made: u64,
    alive: BTreeSet<u64>,
    faults: Faults,
    /// Counted rather than asserted, since an injected panic would hide a later one.
    second_drops: usize,
}

/// Knows which [`Counted`] values exist, and makes them panic.
#[derive(Clone, Default)]
pub(crate) struct Counter(Arc<Mutex<Counts>>);

impl Counter {
    pub(crate) fn make(&self, value: u32) -> Counted {
        let mut counts = self.0.lock().unwrap();
        let serial = counts.made;
        counts.made += 1;
        counts.alive.insert(serial);
        Counted { value: Box::new(value), serial, counter: self.clone() }
    }

    pub(crate) fn alive(&self) -> usize {
        let counts = self.0.lock().unwrap();
        assert_eq!(counts.second_drops, 0, "a value was dropped twice");
        counts.alive.len()
    }

    /// Like [`attempt`], with these faults for as long as `work` runs.
    pub(crate) fn attempt<T>(&self, faults: Faults, work: impl FnOnce() -> T) -> Option<T> {
        self.0.lock().unwrap().faults = faults;
        let result = attempt(work);
        self.0.lock().unwrap().faults = Faults::default();
        result
    }

    fn count_down(&self, calls: fn(&mut Faults) -> &mut Option<usize>) {
        let mut counts = self.0.lock().unwrap();
        match calls(&mut counts.faults) {
            // Any Rust program aborts if a drop panics during unwinding.
            Some(0) if !thread::panicking() => {
                drop(counts);
                inject();
            }
            Some(left) => *left = left.saturating_sub(1),
            None => {}
        }
    }
}

/// Fails the test if it is read after its drop, or dropped twice. The box is for a sanitizer.
pub(crate) struct Counted {
    value: Box<u32>,
    serial: u64,
    counter: Counter,
}

impl Counted {
    pub(crate) fn value(&self) -> u32 {
        let is_alive = self.counter.0.lock().unwrap().alive.contains(&self.serial);
        assert!(is_alive, "a value was read after its drop");
        *self.value
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        self.counter.count_down(|faults| &mut faults.clones_after);
        self.counter.make(self.value())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let was_alive = self.counter.0.lock().unwrap().alive.remove(&self.serial);
        self.counter.0.lock().unwrap().second_drops += usize::from(!was_alive);
        self.counter.count_down(|faults| &mut faults.drops_after);
    }
}

/// Bytes cannot lead back to a counter, so reading is one more way to panic.
impl State for Counted {
    const NAME: &'static str = "Counted";

    fn shape() -> Shape {
        u32::shape()
    }

    fn write(&self, sink: &mut impl Sink) {
        self.value().write(sink);
    }

    fn read(_: &mut Source<'_>) -> Result<Self, ReadError> {
        inject()
    }
}

/// Claims three threads, and panics in every loop after running this many of its jobs.
pub(crate) struct PanickingExecutor(pub(crate) usize);

impl Executor for PanickingExecutor {
    fn threads(&self) -> usize {
        3
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count.min(self.0)).for_each(job);
        inject();
    }

    fn spawn(&self, _: Box<dyn FnOnce() + Send>) {
        inject();
    }
}

/// Each row has a living entity that leads back to it by every kind of lookup, and no other lives.
pub(crate) fn assert_ids_match_rows(world: &mut World) {
    let mut ids = Vec::new();
    for (index, table) in world.tables().iter().enumerate() {
        for (row, &id) in (0..).zip(table.entities()) {
            let at = world.entities().locate(id).expect("a row's entity is alive");
            assert_eq!((at.table.index(), at.row), (index, row));
            ids.push(id);
        }
    }
    assert_eq!((world.entities().len(), world.entities().iter().count()), (ids.len(), ids.len()));
    let mut prepared = Prepared::<Entity>::new().unwrap();
    assert!(ids.iter().all(|&id| prepared.get(world, id) == Some(id)));
    let mut lookup = prepared.lookup(world);
    assert!(ids.iter().all(|&id| lookup.get(id) == Some(id)));
}
