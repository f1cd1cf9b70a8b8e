//! Objects that take the place of others, and with that their attackers.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

/// For how many milliseconds attackers can still learn of it.
const REMEMBERED: u32 = 2000;

/// The first message of an object that takes another's place.
#[derive(State, Clone, Copy)]
pub(crate) struct Succeeds(pub(crate) ObjectId);

/// An effect that notes who has replaced whom.
#[derive(State, Clone, Copy)]
pub(crate) struct Succession {
    pub(crate) old: ObjectId,
    pub(crate) new: ObjectId,
}

/// The successor of each object that was lately replaced, and since when.
#[derive(State, Clone, Default)]
pub(crate) struct Successors(BTreeMap<ObjectId, (ObjectId, Tick)>);

impl WorldModule<Simulation> for Successors {}

impl Effect for Succession {
    fn apply(&self, simulation: &mut Simulation) {
        let (now, kept) =
            (simulation.tick(), simulation.content().scale().milliseconds(REMEMBERED));
        if let Ok(Successors(all)) = simulation.modules_mut().request() {
            all.retain(|_, (_, since)| now.since(*since) <= kept);
            all.insert(self.old, (self.new, now));
        }
    }
}

#[inline]
pub(crate) fn successor_of(world: View<'_>, old: ObjectId) -> Option<ObjectId> {
    Some(world.module::<Successors>()?.0.get(&old)?.0)
}
