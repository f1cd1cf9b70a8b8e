//! The hash of a whole simulation.

use phalanx_ecs::State;
use phalanx_ecs::state::Hasher;

use super::Simulation;
use crate::mail::StoredMessage;
use crate::object::SpawnedEvent;

impl Simulation {
    /// A hash of everything that affects later ticks. Call it between ticks.
    ///
    /// Equal simulations give equal hashes on any machine, executor and number of threads.
    pub fn hash(&self) -> u64 {
        let scene = &self.scene;
        let symbols = scene.content.symbols();
        let objects = self.store.hash(symbols, &*self.executor);
        let hasher = &mut Hasher::new(symbols);
        objects.expect("templates have tracked columns with distinct names").write(hasher);
        (scene.tick, scene.seed, scene.map_size).write(hasher);
        // These two key the random numbers of changes between ticks.
        (scene.pass, self.count::<SpawnedEvent>()).write(hasher);
        scene.teams.write(hasher);
        self.modules.hash(hasher);
        self.hash_waiting(hasher);
        hasher.finish()
    }

    fn hash_waiting(&self, hasher: &mut Hasher<'_>) {
        let (waiting, content) = (&self.waiting, &self.scene.content);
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
}
