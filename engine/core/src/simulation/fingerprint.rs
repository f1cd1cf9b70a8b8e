//! The hash of a whole simulation.

use phalanx_ecs::State;
use phalanx_ecs::state::{Hasher, Sink};

use super::Simulation;
use crate::event::Spawned;
use crate::mail::Parcel;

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
        (scene.pass, self.count::<Spawned>()).write(hasher);
        scene.teams.write(hasher);
        self.modules.hash(hasher);
        self.hash_waiting(hasher);
        hasher.finish()
    }

    fn hash_waiting(&self, hasher: &mut Hasher<'_>) {
        let (waiting, content) = (&self.waiting, &self.scene.content);
        let hash_parcel = |parcel: &Parcel, hasher: &mut Hasher<'_>| {
            let kind = &content.message_kinds()[parcel.kind().index()];
            hasher.text(kind.family);
            hasher.text(kind.state_name);
            (kind.hash)(waiting.open(parcel), hasher);
        };
        // A heap's own order depends on its history, so its entries are summed.
        let letters = waiting.letters.iter().map(|std::cmp::Reverse((due, number, to, parcel))| {
            let mut hasher = Hasher::new(content.symbols());
            (*due, *number, *to).write(&mut hasher);
            hash_parcel(parcel, &mut hasher);
            hasher.finish()
        });
        (waiting.next, letters.fold(0, u64::wrapping_add)).write(hasher);
        for (key, (objects, parcel)) in &waiting.commands {
            key.write(hasher);
            objects.write(hasher);
            hash_parcel(parcel, hasher);
        }
        for (id, queue) in &waiting.queues {
            for (key, parcel) in queue {
                (*id, *key).write(hasher);
                hash_parcel(parcel, hasher);
            }
        }
        waiting.ready.write(hasher);
    }
}
