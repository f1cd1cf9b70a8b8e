//! Small things that effects and world modules do to objects.
//!
//! Within a tick, changing a simulation fails only if that tick already has, and `step` reports it.
//! So these return no errors.

use phalanx_core::Name;
use phalanx_core::prelude::*;

use super::keywords::status;

/// Whether an object with this status has neither died nor been marked for removal.
#[inline]
pub(crate) fn is_alive(flags: &Flags<Status>) -> bool {
    !flags.has(status::DEAD) && !flags.has(status::REMOVED)
}

/// Whether an object with this status lives, and is not a building site.
#[inline]
pub(crate) fn is_finished(flags: &Flags<Status>) -> bool {
    is_alive(flags) && !flags.has(status::UNDER_CONSTRUCTION)
}

/// The owner of an object that is alive.
pub(crate) fn living_owner(simulation: &Simulation, object: ObjectId) -> Option<Team> {
    simulation.get(object).copied().filter(|_| simulation.get(object).is_some_and(is_alive))
}

/// How many of a team's objects of a template have a status that passes a test.
pub(crate) fn count(
    simulation: &Simulation,
    team: Team,
    template: TemplateId,
    counts: impl Fn(&Flags<Status>) -> bool,
) -> i64 {
    let mut sums = [0; 1 << u8::BITS];
    simulation.tally(template, &mut sums, |flags| counts(flags).into());
    sums[team.index()]
}

pub(crate) fn has<N: Name>(simulation: &Simulation, object: ObjectId, flag: Id<N>) -> bool {
    simulation.get::<Flags<N>>(object).is_some_and(|flags| flags.has(flag))
}

pub(crate) fn set<N: Name>(simulation: &mut Simulation, object: ObjectId, flag: Id<N>, on: bool) {
    if let Some(flags) = simulation.get_mut::<Flags<N>>(object) {
        flags.set(flag, on);
    }
}

pub(crate) fn facet<F: 'static>(simulation: &Simulation, object: ObjectId) -> Option<&F> {
    simulation.template_of(object)?.facet()
}

/// Where an object is, and which way it faces.
pub(crate) fn pose(simulation: &Simulation, object: ObjectId) -> Option<(Vec3, Vec2)> {
    Some((simulation.get::<Position>(object)?.0, simulation.get::<Heading>(object)?.0))
}

/// Moves an object without telling it.
pub(crate) fn set_position(simulation: &mut Simulation, object: ObjectId, at: Vec3) {
    if let Some(position) = simulation.get_mut::<Position>(object).filter(|_| at.is_finite()) {
        position.0 = at;
    }
}

pub(crate) fn send(simulation: &mut Simulation, object: ObjectId, message: impl State) {
    simulation.send([object], message).ok();
}

/// Gives an order that waits for whatever the object is doing.
pub(crate) fn queue_order(simulation: &mut Simulation, object: ObjectId, order: impl Order) {
    simulation.order(Command::new([object], order).queued(true)).ok();
}

/// Reports that an order was refused, if it was.
pub(crate) fn refuse_if_failed(
    simulation: &mut Simulation,
    object: ObjectId,
    outcome: Result<(), &str>,
) {
    if let Err(reason) = outcome {
        simulation.refuse(object, reason).ok();
    }
}

/// An effect that removes any object, without a death.
#[derive(State, Clone, Copy)]
pub(crate) struct RemoveObject(pub(crate) ObjectId);

impl Effect for RemoveObject {
    fn apply(&self, simulation: &mut Simulation) {
        simulation.remove(self.0).ok();
    }
}

/// Gives an order that takes the place of whatever the object is doing, in the next tick.
pub(crate) fn order(simulation: &mut Simulation, object: ObjectId, order: impl Order) {
    simulation.order(Command::new([object], order)).ok();
}

/// The living objects of a team, among the templates that pass a test.
pub(crate) fn owned(
    simulation: &Simulation,
    team: Team,
    is_wanted: impl Fn(&Template) -> bool,
) -> Vec<ObjectId> {
    let templates = simulation.spawned_templates().filter(|each| is_wanted(each));
    templates.flat_map(|template| simulation.owned_where(team, template.id(), is_alive)).collect()
}

/// Whether a template's objects start with a `KindOf` flag.
pub(crate) fn is_kind(template: &Template, kind: Id<Kind>) -> bool {
    template.part::<Flags<Kind>>().is_some_and(|kinds| kinds.has(kind))
}
