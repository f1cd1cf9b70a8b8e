//! Random changes to a world and to a map of structs must agree.

use std::collections::BTreeMap;
use std::sync::Arc;

use phalanx_ecs::state::mix;
use phalanx_ecs::{
    Column, Commands, Entity, Error, Layout, Prepared, TableId, With, Without, World,
};
use phalanx_jobs::Pool;

/// Counted by the references to its token, and owning memory for a sanitizer to watch.
#[derive(Clone)]
struct Owner(Box<u32>, #[expect(dead_code, reason = "only held")] Arc<()>);

#[derive(Clone, Copy)]
#[repr(align(128))]
struct Aligned(u32);

#[derive(Clone, Copy)]
struct Marker;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Row {
    number: Option<u32>,
    owner: Option<u32>,
    aligned: Option<u32>,
    marked: bool,
    /// Only rows of run-time tables have this column.
    keyed: Option<u32>,
}

struct Trial {
    seed: u64,
    world: World,
    model: BTreeMap<Entity, Row>,
    /// Dead ones included.
    ids: Vec<Entity>,
    token: Arc<()>,
    twins: [TableId; 2],
    keyed: Column<u32>,
    prepared: Prepared<(Entity, &'static mut u32)>,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let (mut world, mut layout, token) = (World::new(), Layout::new("twin"), Arc::new(()));
        let keyed = layout.add_keyed("extra", 0).unwrap();
        layout.set(1_u32);
        layout.set(Owner(Box::new(2), Arc::clone(&token)));
        let layout = Arc::new(layout);
        let twins = [(); 2].map(|()| world.add_table(Arc::clone(&layout)));
        let (model, ids, prepared) = (BTreeMap::new(), Vec::new(), Prepared::new().unwrap());
        Self { seed, world, model, ids, token, twins, keyed, prepared }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.seed = mix(self.seed.wrapping_add(0x9e37_79b9));
        self.seed as usize % bound
    }

    fn add(&mut self, id: Entity, row: Row) {
        assert!(!self.ids.contains(&id), "an id was given twice");
        self.ids.push(id);
        self.model.insert(id, row);
    }

    fn any_id(&mut self) -> Entity {
        let index = self.below(self.ids.len());
        self.ids[index]
    }

    fn spawn(&mut self) {
        let (value, token) = (self.below(1000) as u32, Arc::clone(&self.token));
        let owner = |value| Owner(Box::new(value), Arc::clone(&token));
        let count = if self.below(40) == 0 { 600 } else { self.below(6) };
        match self.below(4) {
            0 => {
                let id = self.world.spawn((Marker, Aligned(value))).unwrap();
                self.add(id, Row { aligned: Some(value), marked: true, ..Row::default() });
            }
            1 => {
                let id = self.world.spawn(()).unwrap();
                self.add(id, Row::default());
            }
            2 => {
                // The filter hides the length, so the table grows in the middle of the batch.
                let bundles = (0..count as u32).filter(|_| true).map(|n| (owner(n), value));
                for (n, id) in (0..).zip(self.world.spawn_batch(bundles).unwrap().to_vec()) {
                    self.add(id, Row { number: Some(value), owner: Some(n), ..Row::default() });
                }
            }
            _ => {
                let table = self.twins[value as usize % 2];
                let ids = self.world.spawn_rows(table, count).unwrap().to_vec();
                let cells = self.world.column_mut(table, self.keyed).unwrap();
                cells.iter_mut().rev().take(count).for_each(|cell| *cell = value);
                let (number, owner, keyed) = (Some(1), Some(2), Some(value));
                let row = Row { number, owner, keyed, ..Row::default() };
                ids.into_iter().for_each(|id| self.add(id, row));
            }
        }
    }

    fn reshape(&mut self) {
        let (id, value, choice) = (self.any_id(), self.below(1000) as u32, self.below(5));
        let owner = Owner(Box::new(value), Arc::clone(&self.token));
        let Some(row) = self.model.get_mut(&id) else {
            return assert_eq!(self.world.insert(id, (owner,)), Err(Error::NoSuchEntity(id)));
        };
        if row.keyed.is_some() {
            return assert_eq!(self.world.insert(id, (owner,)), Err(Error::FixedColumns(id)));
        }
        match choice {
            0 => {
                self.world.insert(id, (Aligned(value), owner)).unwrap();
                (row.aligned, row.owner) = (Some(value), Some(value));
            }
            1 => {
                let mut commands = Commands::new();
                commands.insert(id, (value, Marker));
                commands.remove::<(Aligned,)>(id);
                assert_eq!(commands.apply(&mut self.world).is_ok(), row.aligned.take().is_some());
                (row.number, row.marked) = (Some(value), true);
            }
            2 => {
                let taken = self.world.remove::<(Owner,)>(id).ok();
                assert_eq!(taken.map(|(owner,)| *owner.0), row.owner.take());
            }
            3 => {
                let taken = self.world.remove::<(Marker, u32)>(id).ok();
                assert_eq!(taken.map(|(_, number)| number), row.number.take_if(|_| row.marked));
                row.marked &= taken.is_none();
            }
            _ => assert_eq!(self.world.despawn(id).ok(), self.model.remove(&id).map(drop)),
        }
    }

    fn despawn_batch(&mut self) {
        let ids: Vec<_> = (0..self.below(60)).map(|_| self.any_id()).collect();
        let mut vacated = Vec::new();
        self.world.despawn_batch(&ids, &mut vacated);
        assert_eq!(vacated.len(), ids.iter().filter_map(|id| self.model.remove(id)).count());
    }

    fn reorder(&mut self, pool: &Pool) {
        let id = self.any_id();
        let Some(at) = self.world.entities().locate(id) else { return };
        let before = self.world.table(at.table).unwrap().entities().to_vec();
        let mut order: Vec<u32> = (0..before.len() as u32).collect();
        (1..order.len()).for_each(|last| order.swap(last, self.below(last + 1)));
        self.world.reorder(at.table, &order, pool).unwrap();
        let expected: Vec<_> = order.iter().map(|&row| before[row as usize]).collect();
        assert_eq!(self.world.table(at.table).unwrap().entities(), expected);
    }

    fn write(&mut self, pool: &Pool) {
        let unmarked = self.world.query::<Without<&mut u32, Marker>>().unwrap();
        unmarked.par_chunks(pool, |numbers| numbers.iter_mut().for_each(|number| *number += 1));
        self.prepared.iter(&mut self.world).for_each(|(id, number)| *number ^= id.index());
        for (id, row) in &mut self.model {
            row.number = row.number.map(|number| (number + u32::from(!row.marked)) ^ id.index());
        }
        let id = self.any_id();
        let number = self.prepared.get(&mut self.world, id).map(|(_, number)| *number);
        assert_eq!(number, self.model.get(&id).and_then(|row| row.number));
    }

    fn check(&self) {
        let world = &self.world;
        let all = world.query_ref::<(Entity, Option<&u32>, Option<&Owner>, Option<&Aligned>)>();
        let rows = all.map(|(id, number, owner, aligned)| {
            assert!(aligned.is_none_or(|value| std::ptr::from_ref(value).is_aligned()));
            let at = world.entities().locate(id).unwrap();
            let keyed = world.table(at.table).unwrap().column(self.keyed);
            let keyed = keyed.filter(|_| self.twins.contains(&at.table));
            let row = Row {
                number: number.copied(),
                owner: owner.map(|owner| *owner.0),
                aligned: aligned.map(|aligned| aligned.0),
                marked: world.get::<Marker>(id).is_some(),
                keyed: keyed.map(|cells| cells[at.row as usize]),
            };
            (id, row)
        });
        assert_eq!(rows.collect::<BTreeMap<_, _>>(), self.model);
        assert!(world.entities().iter().map(|(id, _)| id).eq(self.model.keys().copied()));

        let count = |test: fn(&&Row) -> bool| self.model.values().filter(test).count();
        let marked = world.query_ref::<With<&Owner, Marker>>().chunks().map(<[_]>::len);
        assert_eq!(marked.sum::<usize>(), count(|row| row.marked && row.owner.is_some()));
        // The trial holds one token, and the prototype another.
        assert_eq!(Arc::strong_count(&self.token) - 2, count(|row| row.owner.is_some()));
    }
}

#[test]
fn a_world_behaves_like_a_map_of_structs() {
    let pool = Pool::new(3).unwrap();
    for seed in 0..10 {
        let mut trial = Trial::new(seed);
        for step in 0..600 {
            match trial.below(20) {
                choice if choice < 5 || trial.ids.is_empty() => trial.spawn(),
                5 => trial.despawn_batch(),
                6 => trial.reorder(&pool),
                7 => trial.write(&pool),
                _ => trial.reshape(),
            }
            if step % 8 == 7 {
                trial.check();
            }
        }
        drop(trial.world);
        assert_eq!(Arc::strong_count(&trial.token), 1, "dropping a world drops its values");
    }
}
