//! What a pool's threads share: where work is posted, and who is woken for it.

use crossbeam_utils::CachePadded;

use super::backoff::Backoff;
use super::parker::{Parker, Unparker};
use super::slot::{Loop, Slot};
use crate::panics::{self, FirstPanic};
use crate::sync::SegQueue;
use crate::sync::atomic::AtomicBool;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::{Executor, Serial};

/// How many loops can get help at once. Idle workers poll every slot, so there are few.
const SLOTS: usize = if cfg!(loom) { 2 } else { 16 };

pub(super) struct Shared {
    slots: [CachePadded<Slot>; SLOTS],
    background: SegQueue<Box<dyn FnOnce() + Send>>,
    /// Worker `k` is at `k - 1`, since 0 stands for a loop's caller.
    workers: Box<[Worker]>,
    is_shut_down: AtomicBool,
    backoff: Backoff,
}

#[derive(Default)]
struct Worker {
    parker: Parker,
    /// Whether it is in a background job. Only a hint for choosing whom to wake.
    is_in_background: AtomicBool,
}

impl Shared {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            slots: Default::default(),
            background: SegQueue::new(),
            workers: (1..threads).map(|_| Worker::default()).collect(),
            is_shut_down: AtomicBool::new(false),
            backoff: Backoff::new(threads),
        }
    }

    pub(super) fn threads(&self) -> usize {
        self.workers.len() + 1
    }

    pub(super) fn sleepers(&self) -> usize {
        self.workers.iter().filter(|worker| worker.parker.is_asleep()).count()
    }

    /// Runs a loop of at least one index on the caller and on whichever workers come.
    pub(super) fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let Some(lease) = self.slots.iter().find_map(|slot| slot.lease(self.backoff)) else {
            return Serial.run(count, job);
        };
        let panic = FirstPanic::default();
        lease.run(Loop { job, count, panic: &panic }, self.threads(), || {
            self.wake_helpers(count - 1)
        });
        panic.resume();
    }

    /// Sees to it that `helpers` workers are up. Always asking the same ones keeps their caches
    /// warm, and lets the rest sleep through a run of small loops.
    fn wake_helpers(&self, helpers: usize) {
        // While another loop runs, a worker that is up may not be free.
        if self.slots.iter().filter(|slot| slot.is_leased()).count() > 1 {
            return self.wake_all();
        }
        let unparker = Unparker::new();
        for worker in self
            .workers
            .iter()
            .filter(|worker| !worker.is_in_background.load(Relaxed))
            .take(helpers)
        {
            unparker.wake(&worker.parker);
        }
    }

    pub(super) fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        self.background.push(job);
        // Loops start at the front, so take from the back. If nobody sleeps, all will look at
        // the queue before they do.
        let unparker = Unparker::new();
        self.workers.iter().rev().any(|worker| unparker.wake(&worker.parker));
    }

    pub(super) fn wake_all(&self) {
        let unparker = Unparker::new();
        for worker in &self.workers {
            unparker.wake(&worker.parker);
        }
    }

    /// Tells the workers to leave once the background queue is empty.
    pub(super) fn shut_down(&self) {
        self.is_shut_down.store(true, Release);
        self.wake_all();
    }

    /// Runs worker `number` until the pool shuts down.
    pub(super) fn work(&self, number: usize) {
        let me = &self.workers[number - 1];
        loop {
            // Read first, so that the queue is seen to hold all that was spawned before shutdown.
            let is_shut_down = self.is_shut_down.load(Acquire);
            if self.slots.iter().any(|slot| slot.help(number, self.threads())) {
                continue;
            }
            if let Some(job) = self.background.pop() {
                me.is_in_background.store(true, Relaxed);
                panics::contain(job);
                me.is_in_background.store(false, Relaxed);
            } else if is_shut_down {
                return;
            } else {
                me.parker.wait(self.backoff, || self.has_work());
            }
        }
    }

    fn has_work(&self) -> bool {
        self.slots.iter().any(|slot| slot.is_open())
            || !self.background.is_empty()
            || self.is_shut_down.load(Relaxed)
    }
}
