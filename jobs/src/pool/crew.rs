//! What a pool's threads share: where work is posted, and who is woken for it.

use crossbeam_utils::CachePadded;

use super::bed::{Alarm, Bed};
use super::patience::Patience;
use super::slot::{Loop, Slot};
use crate::panics::{self, FirstPanic};
use crate::sync::SegQueue;
use crate::sync::atomic::AtomicBool;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::{Executor, Serial};

/// How many loops can get help at once. Idle workers poll every slot, so there are few.
const SLOTS: usize = if cfg!(loom) { 2 } else { 16 };

pub(super) struct Crew {
    slots: [CachePadded<Slot>; SLOTS],
    background: SegQueue<Box<dyn FnOnce() + Send>>,
    /// Worker `k` is at `k - 1`, since 0 stands for a loop's caller.
    workers: Box<[Worker]>,
    dismissed: AtomicBool,
    patience: Patience,
}

#[derive(Default)]
struct Worker {
    bed: Bed,
    /// Whether it is in a background job. Only a hint for choosing whom to wake.
    away: AtomicBool,
}

impl Crew {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            slots: Default::default(),
            background: SegQueue::new(),
            workers: (1..threads).map(|_| Worker::default()).collect(),
            dismissed: AtomicBool::new(false),
            patience: Patience::new(threads),
        }
    }

    pub(super) fn threads(&self) -> usize {
        self.workers.len() + 1
    }

    pub(super) fn sleepers(&self) -> usize {
        self.workers.iter().filter(|worker| worker.bed.is_asleep()).count()
    }

    /// Runs a loop of at least one index on the caller and on whichever workers come.
    pub(super) fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        let Some(lease) = self.slots.iter().find_map(|slot| slot.lease(self.patience)) else {
            return Serial.run(count, job);
        };
        let panic = FirstPanic::default();
        lease.run(Loop { job, count, panic: &panic }, self.threads(), || self.recruit(count - 1));
        panic.resume();
    }

    /// Sees to it that `helpers` workers are up. Always asking the same ones keeps their caches
    /// warm, and lets the rest sleep through a run of small loops.
    fn recruit(&self, helpers: usize) {
        // While another loop runs, a worker that is up may not be free.
        if self.slots.iter().filter(|slot| slot.is_leased()).count() > 1 {
            return self.wake_all();
        }
        let alarm = Alarm::new();
        for worker in self.workers.iter().filter(|worker| !worker.away.load(Relaxed)).take(helpers)
        {
            alarm.wake(&worker.bed);
        }
    }

    pub(super) fn spawn(&self, job: Box<dyn FnOnce() + Send>) {
        self.background.push(job);
        // Loops recruit from the front, so take from the back. If nobody sleeps, all will look at
        // the queue before they do.
        let alarm = Alarm::new();
        self.workers.iter().rev().any(|worker| alarm.wake(&worker.bed));
    }

    pub(super) fn wake_all(&self) {
        let alarm = Alarm::new();
        for worker in &self.workers {
            alarm.wake(&worker.bed);
        }
    }

    /// Tells the workers to leave once the background queue is empty.
    pub(super) fn dismiss(&self) {
        self.dismissed.store(true, Release);
        self.wake_all();
    }

    /// The life of worker `number`.
    pub(super) fn work(&self, number: usize) {
        let me = &self.workers[number - 1];
        loop {
            // Read first, so that the queue is seen to hold all that was spawned before dismissal.
            let dismissed = self.dismissed.load(Acquire);
            if self.slots.iter().any(|slot| slot.help(number, self.threads())) {
                continue;
            }
            if let Some(job) = self.background.pop() {
                me.away.store(true, Relaxed);
                panics::contain(job);
                me.away.store(false, Relaxed);
            } else if dismissed {
                return;
            } else {
                me.bed.wait(self.patience, || self.has_news());
            }
        }
    }

    fn has_news(&self) -> bool {
        self.slots.iter().any(|slot| slot.is_open())
            || !self.background.is_empty()
            || self.dismissed.load(Relaxed)
    }
}
