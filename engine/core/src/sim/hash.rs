//! The hash of a whole simulation.

use phalanx_ecs::state::Hasher;
use phalanx_ecs::{Modules, State};

use super::Simulation;
use crate::mail::{StoredMessage, Waiting};
use crate::object::{Content, Scene, SpawnedEvent};

/// Below so many objects, a hash takes well under a millisecond.
const FEW_OBJECTS: usize = 4096;
const HASH_PERIOD: u32 = 16;

impl Simulation {
    /// Whether recordings and lockstep take the [hash](Self::hash) of the present state. They do before
    /// each tick of a world of fewer than 4,096 objects, and otherwise before every 16th.
    pub fn is_hash_due(&self) -> bool {
        self.hash_every_tick
            || self.object_count() < FEW_OBJECTS
            || self.tick().0.is_multiple_of(HASH_PERIOD)
    }

    /// A hash of everything that affects later ticks. Call it between ticks.
    ///
    /// Equal simulations give equal hashes on any machine, executor and number of threads.
    pub fn hash(&self) -> u64 {
        let (modules, waiting, scene) = (&self.modules, &self.waiting, &self.scene);
        let spawned = self.count::<SpawnedEvent>();
        let rest = || hash_rest(scene, modules, waiting, spawned);
        let hash = self.store.hash_beside(scene.content.symbols(), &*self.executor, &rest);
        hash.expect("templates have tracked columns with distinct names")
    }
}

/// All but the objects.
fn hash_rest(scene: &Scene, modules: &Modules<Simulation>, waiting: &Waiting, spawned: u64) -> u64 {
    let hasher = &mut Hasher::new(scene.content.symbols());
    (scene.tick, scene.seed, scene.map_size).write(hasher);
    // These two key the random numbers of changes between ticks.
    (scene.pass, spawned).write(hasher);
    scene.teams.write(hasher);
    modules.hash(hasher);
    hash_waiting(waiting, &scene.content, hasher);
    hasher.finish()
}

fn hash_waiting(waiting: &Waiting, content: &Content, hasher: &mut Hasher<'_>) {
    let hash_stored = |stored: &StoredMessage, hasher: &mut Hasher<'_>| {
        waiting.hash_stored(stored, &content.message_kinds()[stored.kind().index()], hasher);
    };

    // A heap's own order depends on its history, so its entries are summed.
    let delayed = waiting.delayed.iter().map(|std::cmp::Reverse((due, number, to, stored))| {
        let mut hasher = Hasher::new(content.symbols());
        (*due, *number, *to).write(&mut hasher);
        hash_stored(stored, &mut hasher);
        hasher.finish()
    });
    (waiting.next, delayed.fold(0, u64::wrapping_add)).write(hasher);
    waiting.commands_hash().write(hasher);

    for (id, queue) in &waiting.queues {
        for (key, stored) in queue {
            (*id, *key).write(hasher);
            hash_stored(stored, hasher);
        }
    }
    waiting.ready.write(hasher);
}
