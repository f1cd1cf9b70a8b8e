//! Timed, stacking changes to an object's stats.
//!
//! All stacks are in one world module, so an object that has none pays nothing for them.

mod changing;
mod stats;

use std::collections::BTreeMap;

use phalanx_ecs::{Cache, EntityMap, Phase, State, WorldModule};

pub use self::changing::Modify;
use self::stats::Stacks;
pub use self::stats::{Stack, Stats};
use crate::base::{Flags, Modifier, ObjectId, Stat, Tick, stat};
use crate::object::Registry;
use crate::sim::{Registered, Simulation};

/// It exists from the first modifier on.
#[derive(State, Clone, Default)]
struct Modifiers {
    stacks: EntityMap<Stacks>,
    /// Where modifiers change it, the most health without them and with them. That way the old
    /// maximum comes back without rounding.
    health: BTreeMap<ObjectId, [f32; 2]>,
    /// By tick, the objects that may have a stack ending. It is `None` until it is worked out.
    endings: Cache<Option<BTreeMap<Tick, Vec<ObjectId>>>>,
    /// The stats that no stack changes, and perhaps fewer. It is worked out with `endings`.
    unchanged: Cache<Flags<Stat>>,
}

impl WorldModule<Simulation> for Modifiers {}

pub(super) fn register(registry: &mut Registry) {
    registry.keywords(stat::KEYWORDS).declare::<Modifier>("").definitions::<Modifier>();
    changing::register(registry.world_module::<Modifiers>());
    let registered = registry.extensions.entry::<Registered>();
    registered.steps.push((Phase::PostAsync, Simulation::end_due_stacks));
    registered.after_template_change.push(|simulation, id, _| simulation.refit_modifiers(id));
    registered.before_removal.push(|simulation, ids| {
        if let Some(Modifiers { stacks, health, .. }) = simulation.modules.get_mut() {
            ids.iter()
                .filter(|&&id| stacks.remove(id).is_some())
                .for_each(|id| _ = health.remove(id));
        }
    });
}
