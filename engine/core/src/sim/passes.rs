//! Runs a job on each of some chunks, in parallel.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::Simulation;
use crate::base::{Error, Random, Tick};
use crate::object::{Chore, Context, Lane, View, Visit};

/// Less work than this many rows or messages is done at once, since sharing it out costs more.
pub(crate) const WORTH_SHARING: usize = 1500;

impl Simulation {
    pub(crate) fn reset_passes(&mut self, first: u32) {
        self.lanes.iter_mut().for_each(Lane::restart_count);
        self.enter_pass(first);
    }

    fn enter_pass(&mut self, pass: u32) {
        let scene = &mut self.scene;
        scene.pass = pass;
        scene.pass_key = Random::keyed(&[scene.seed, scene.tick.0.into(), pass.into()]).bits();
    }

    /// How many lanes to use for so much work.
    pub(crate) fn lanes_for(&self, work: usize) -> usize {
        let wanted = if self.chaos.is_some() { usize::MAX } else { 1 + work / WORTH_SHARING };
        wanted.min(self.lanes.len())
    }

    /// A stream for chaos mode's shuffles, if that is on.
    pub(crate) fn chaos(&self, salt: u64) -> Option<Random> {
        let moment = u64::from(self.scene.tick.0) << 32 | u64::from(self.scene.pass);
        self.chaos.map(|seed| Random::keyed(&[seed, moment, salt]))
    }

    /// Puts the chunks in `buffers.jobs` in map order. Those that are close read the same neighbours,
    /// whatever their tables, and each thread gets the same part of the map in every pass.
    pub(crate) fn order_jobs(&mut self) {
        let band = |chunk: u32| {
            self.scene.frozen.get(chunk as usize).map_or(0, |each| each.placement.first_band())
        };
        let keys = &mut self.buffers.job_keys;
        keys.clear();
        keys.extend(
            self.buffers.jobs.iter().map(|&chunk| u64::from(band(chunk)) << 32 | u64::from(chunk)),
        );
        keys.sort_unstable();
        self.buffers.jobs.iter_mut().zip(keys).for_each(|(chunk, key)| *chunk = *key as u32);
    }

    /// Visits the chunks in `buffers.jobs`. What the visits send is ordered after all that was
    /// sent before, and before all that is sent later.
    pub(crate) fn visit_chunks(&mut self, work: usize, job: impl Fn(&mut Visit<'_>) + Sync) {
        if let Some(mut random) = self.chaos(0) {
            shuffle(&mut self.buffers.jobs, &mut random);
        }
        self.enter_pass(self.scene.pass + 1);
        let (used, room) = (self.lanes_for(work), self.message_limit().saturating_add(1));
        let (scene, jobs) = (&self.scene, &self.buffers.jobs);
        let (entities, chunks) = self.store.split();
        let world = View::new(scene, entities, self.modules.store());

        self.executor.share(&mut self.lanes[..used], jobs.len(), |lane, tickets| {
            scene.profiler.begin("job");
            lane.stopwatch.restart(&scene.profiler);
            lane.room = room;
            for number in tickets.map(|ticket| jobs[ticket]) {
                if lane.room == 0 {
                    break;
                }
                let note = &scene.directory.chunks[number as usize];
                let Some(chunk) = chunks.lend(note.table, note.index) else {
                    scene.directory.set_due(number, Tick::NEVER);
                    continue;
                };
                let table = &scene.directory.tables[note.table.index()];
                let template = &scene.content.templates[table.template.index()];
                let cx = Context::new(world, template, &chunk, lane);
                let mut visit = Visit { cx, chunk, number, scene, counters: table.counters };
                visit.attempt(&job);
            }
            lane.room = usize::MAX;
            lane.mail.sort_by_chunk(&mut lane.mail_space);
            lane.stopwatch.end_chore(Chore::Mail);
            scene.profiler.end();
        });

        self.lanes[0].stopwatch.restart(&self.scene.profiler);
        // Contacts have the pass in between.
        self.enter_pass(self.scene.pass + 2);
        self.check_load();
        self.collect_faults();
    }

    fn message_limit(&self) -> usize {
        self.max_messages.saturating_add(4 * self.store.entities().len())
    }

    /// Stops the simulation if too much is on its way. A lane that ran out of room holds too much
    /// by itself, so the outcome is the same however the work was shared.
    pub(crate) fn check_load(&mut self) {
        let load = self.lanes.iter().map(Lane::load).sum::<usize>() + self.waiting.delayed.len();
        let limit = self.message_limit();
        if load > limit {
            self.lanes.iter_mut().for_each(Lane::drop_load);
            self.fail(Error::TooMany { what: "messages, effects and spawns on their way", limit });
        }
    }

    pub(crate) fn collect_faults(&mut self) {
        let faults = self.lanes.iter_mut().filter_map(|lane| lane.fault.take());
        if let Some((_, error)) = faults.min_by_key(|&(culprit, _)| culprit) {
            self.fail(error);
        }
    }
}

impl Visit<'_> {
    /// Runs some hooks, and tells whether they got through without a panic.
    #[inline]
    pub(crate) fn attempt(&mut self, hooks: impl FnOnce(&mut Self)) -> bool {
        let outcome = catch_unwind(AssertUnwindSafe(|| hooks(self)));
        outcome.map_err(|panic| blame(&mut self.cx, &*panic)).is_ok()
    }
}

pub(crate) fn shuffle<T>(items: &mut [T], random: &mut Random) {
    for last in (1..items.len()).rev() {
        items.swap(last, random.below(last as u64 + 1) as usize);
    }
}

pub(crate) fn message_of(panic: &(dyn Any + Send)) -> String {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default().to_owned()
}

#[cold]
fn blame(cx: &mut Context<'_>, panic: &(dyn Any + Send)) {
    let message = message_of(panic);
    let (object, template) = (cx.id(), cx.template());
    let slot = template.slots.get(usize::from(cx.slot));
    let (class, tag) =
        slot.map(|slot| (slot.class.to_string(), slot.tag.to_string())).unwrap_or_default();
    let template = template.name().to_owned();
    cx.lane.fail(object.index(), Error::ModulePanicked { class, tag, template, object, message });
}
