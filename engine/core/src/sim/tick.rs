//! The tick.

use std::panic::{AssertUnwindSafe, catch_unwind};

use phalanx_ecs::{Modules, Phase};

use super::{Simulation, message_of};
use crate::base::{Error, Ticks};
use crate::object::Lane;

/// How many rounds of messages follow the sweep. What is left waits for the next tick.
const ROUNDS: usize = 8;
/// How often effects and new objects get to set off more of both.
const SETTLING_ROUNDS: usize = 3;
/// Work between ticks counts its passes from here, so that each change has random numbers of
/// its own.
pub(crate) const BETWEEN_TICKS: u32 = 1 << 31;

impl Simulation {
    /// Runs one tick. After an error it refuses to run more, and can still be looked at.
    pub fn step(&mut self) -> Result<(), Error> {
        self.check()?;
        if self.phase.is_some() {
            return Err(Error::UnfinishedTick);
        }
        self.reset_passes(0);
        self.run(Phase::PreAsync, |sim| {
            sim.timed("sort rows", Self::sort_rows);
            sim.timed("publish", Self::publish);
            sim.timed("orders", Self::release_due);
        });
        self.run(Phase::Async, |sim| {
            // What a world module has just spawned must run CREATE before it updates.
            sim.timed("messages", |sim| sim.deliver(1));
            sim.timed("update", Self::sweep);
            sim.timed("messages", |sim| sim.deliver(ROUNDS));
        });
        self.run(Phase::PostAsync, Self::settle);
        self.run(Phase::Deletion, |sim| {
            sim.reshape(|sim| sim.timed("remove", Self::remove_marked))
        });
        self.run(Phase::Transform, |_| {});
        self.run(Phase::PostTransform, |_| {});
        // World modules of the last three phases can remove objects too.
        self.guard(|sim| sim.reshape(Self::remove_marked));
        if self.modules.kinds().len() != self.checked_modules {
            self.checked_modules = self.modules.kinds().len();
            self.check_modules().unwrap_or_else(|error| self.fail(error));
        }

        self.reset_passes(BETWEEN_TICKS);
        self.pending.clear();
        self.journal.close();
        self.phase = None;
        self.scene.tick = self.scene.tick + Ticks(1);
        if let Some(tracer) = &self.tracer {
            tracer.tick_ended(self);
        }
        self.check()
    }

    /// The engine's own steps come first, and then the world modules' functions.
    fn run(&mut self, phase: Phase, steps: impl FnOnce(&mut Self)) {
        if self.fault.is_some() {
            return;
        }
        self.phase = Some(phase);
        self.scene.profiler.begin(phase.name());
        self.guard(|sim| {
            steps(sim);
            for index in 0..sim.types.steps.len() {
                let (at, step) = sim.types.steps[index];
                if at == phase {
                    step(sim);
                }
            }
            if let Err(error) = Modules::run(sim, phase) {
                sim.fail(error.into());
            }
        });
        self.scene.profiler.end();
    }

    /// Turns a panic in a game's serial code into a fault.
    fn guard(&mut self, steps: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| steps(self))) {
            self.fail(Error::StepPanicked { step: self.step, message: message_of(&*panic) });
        }
    }

    /// Applies effects and creates objects, and delivers what that sets off.
    fn settle(&mut self) {
        for _ in 0..SETTLING_ROUNDS {
            if !self.lanes.iter().any(Lane::has_work_left) {
                return;
            }
            self.timed("effects", Self::apply_effects);
            self.timed("spawn", Self::create_requested);
            self.timed("messages", |sim| sim.deliver(ROUNDS));
        }
    }

    /// Removes objects and changes templates, which moves rows, and leaves the lanes empty.
    fn reshape(&mut self, remove: fn(&mut Self)) {
        for _ in 0..SETTLING_ROUNDS {
            if self.template_changes.is_empty() || self.fault.is_some() {
                break;
            }
            self.timed("become", Self::change_templates);
            self.publish();
            self.settle();
        }
        remove(self);
        self.postpone_template_changes();
    }

    /// Makes a change from serial code. Between ticks, what it sets off happens before it returns.
    pub(crate) fn change<R>(&mut self, change: impl FnOnce(&mut Self) -> R) -> Result<R, Error> {
        self.check()?;
        if self.phase.is_some() {
            return Ok(change(self));
        }
        self.edits += 1;
        self.phase = Some(Phase::PostAsync);
        let timing = std::mem::take(&mut self.scene.profiler.timing);
        self.choose_events(true);
        let outcome = change(self);
        self.guard(|sim| {
            if sim.lanes.iter().any(Lane::has_work_left) {
                sim.publish_change();
                sim.settle();
            }
            sim.reshape(Self::remove_marked);
        });
        (self.phase, self.scene.profiler.timing) = (None, timing);
        self.choose_events(false);
        self.check().map(|()| outcome)
    }

    /// Leaves nothing in the lanes, so that the state is complete and rows are free to move.
    pub(crate) fn flush_lanes(&mut self) {
        self.create_requested();
        self.postpone_mail();
        self.collect_events();
    }
}
