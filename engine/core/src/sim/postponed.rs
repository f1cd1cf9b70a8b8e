//! Work that hooks put off until their pass is over, which is then done one object at a time.

use phalanx_ecs::State;
use sync_wrapper::SyncWrapper;

use super::Simulation;
use crate::base::{Error, ObjectId};
use crate::object::{Context, Postponed, columns};

impl Context<'_> {
    /// Runs a task on the whole simulation as soon as this sweep or round of messages is over.
    ///
    /// Tasks run one at a time, ordered by object's id and then as they were given. Prefer an
    /// [effect](Self::defer), unless what has been [postponed](Self::postpone) must see the result.
    pub fn after_pass(&mut self, task: impl FnOnce(&mut Simulation) + Send + 'static) {
        let (stamp, object, slot) = (self.stamp(), self.id(), self.slot);
        self.lane.postponed.push(Postponed {
            stamp,
            object,
            slot,
            task: SyncWrapper::new(Box::new(move |sim| task(Simulation::from_any(sim)))),
        });
    }

    /// Sends a message to this very module, as a [task](Self::after_pass) after this pass.
    ///
    /// It is for work that must know how the same work went for other objects. The module hears it
    /// even if its object has been removed in this pass, and no other hook runs meanwhile. Its
    /// class must hear the message, or else the simulation stops with an error.
    pub fn postpone<M: State>(&mut self, message: M) {
        let (object, slot) = (self.id(), self.slot);
        self.after_pass(move |sim| sim.deliver_alone(object, slot, &message));
    }

    /// Whether an earlier hook of this module of this object has put something off in this pass.
    pub fn has_postponed(&self) -> bool {
        // One lane runs all of an object's hooks of a round, one after the other.
        let own = self.lane.postponed.iter().rev().take_while(|each| each.object == self.id());
        own.map(|each| each.slot).any(|slot| slot == self.slot)
    }
}

impl Simulation {
    pub(crate) fn run_postponed(&mut self) {
        let mut all: Vec<_> =
            self.lanes.iter_mut().flat_map(|lane| lane.postponed.drain(..)).collect();
        all.sort_unstable_by_key(|each| each.stamp);
        for Postponed { task, object, slot, .. } in all {
            if self.fault.is_some() {
                return;
            }
            let table = self.store.entities().locate(object).map(|at| at.table.index());
            self.lanes[0].stopwatch.restart(&self.scene.profiler);
            task.into_inner()(self);
            let nanos = self.lanes[0].stopwatch.lap();
            let first = table.map(|table| self.scene.directory.tables[table].counters);
            if let Some(counters) =
                first.and_then(|first| self.lanes[0].counters.get_mut(first + usize::from(slot)))
            {
                counters.hook_nanos += nanos;
            }
            self.run_postponed();
        }
    }

    fn deliver_alone<M: State>(&mut self, object: ObjectId, slot: u16, message: &M) {
        let (world, _) = self.serial();
        let is_heard = |&kind: &_| {
            let template = world.template_of(object);
            template.is_some_and(|it| it.dispatch.is_heard_by(kind, slot))
        };
        let kind = world.content().message_kind::<M>().filter(is_heard);
        let Some((kind, to)) = kind.and_then(|kind| Some((kind, world.address(object, kind)?)))
        else {
            return self.fail(Error::Unregistered { name: M::NAME, method: "class" });
        };
        self.buffers.jobs.clear();
        self.buffers.jobs.push(to.chunk());
        self.visit_chunks(1, |visit| {
            let team = visit.column(columns::TEAM)[to.row()];
            visit.cx.enter(to.row(), team);
            if !visit.attempt(|visit| visit.tell_listeners(kind, slot, message)) {
                visit.cx.lane.requests.clear();
            }
        });
    }
}
