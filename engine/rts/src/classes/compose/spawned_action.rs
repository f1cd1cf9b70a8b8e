//! `SpawnedAction`.

use std::collections::BTreeMap;

use phalanx_core::descriptor::{Arguments, Operand};
use phalanx_core::prelude::*;

use crate::model::{disable, set_status, status};

/// Keeps its owner from acting for as long as this object lives. The owner is disabled, and its
/// queued orders wait.
#[derive(Params)]
pub(super) struct SpawnedAction {
    /// The default is `$caster`.
    #[param(default = Operand::argument("caster"))]
    owner: Operand,
}

/// The facet of templates that have the module.
pub(super) struct Occupies;

impl Module for SpawnedAction {
    type State = ();
    type Own<'a> = &'a Arguments;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.owner.check(setup);
        setup.set_facet(Occupies);
        setup.request::<Actions>();
    }
}

impl Create for SpawnedAction {
    fn create(&self, (): &mut (), arguments: &Arguments, cx: &mut Context<'_>) {
        if let Some(owner) = self.owner.evaluate(arguments).object() {
            cx.defer(Occupy { owner, action: Some(cx.id()) });
        }
    }
}

pub(super) fn occupy_for_this_tick(flags: &mut Flags<Status>, cx: &mut Context<'_>) {
    disable(flags, status::OCCUPIED, true, cx);
    cx.defer(Occupy { owner: cx.id(), action: None });
}

#[derive(State, Clone)]
pub(super) struct Occupy {
    owner: ObjectId,
    action: Option<ObjectId>,
}

impl Effect for Occupy {
    fn apply(&self, simulation: &mut Simulation) {
        let Ok(Actions(actions)) = simulation.modules_mut().request() else { return };
        actions.entry(self.owner).or_default().extend(self.action);
        set_occupied(simulation, self.owner, true);
    }
}

/// The actions of each occupied object. No hook runs when an object is removed, so they are watched
/// from here.
#[derive(State, Clone, Default)]
struct Actions(BTreeMap<ObjectId, Vec<ObjectId>>);

impl WorldModule<Simulation> for Actions {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("actions.release", Phase::Deletion, Self::release);
    }
}

impl Actions {
    fn release(&mut self, simulation: &mut Simulation) {
        self.0.retain(|&owner, actions| {
            let flags = |&id: &ObjectId| simulation.get::<Flags<Status>>(id);
            actions.retain(|id| flags(id).is_some_and(|flags| !flags.has(status::DEAD)));
            if actions.is_empty() {
                set_occupied(simulation, owner, false);
            }
            !actions.is_empty()
        });
    }
}

fn set_occupied(simulation: &mut Simulation, owner: ObjectId, is_occupied: bool) {
    set_status(simulation, owner, status::OCCUPIED, is_occupied);
}
