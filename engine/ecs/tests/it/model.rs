//! Random changes to a world and to a map of structs must agree, also when a clone, a drop, an
//! iterator or the executor panics in the middle of one.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use phalanx_ecs::state::mix;
use phalanx_ecs::{
    Column, Commands, Entity, Error, Image, Layout, Prepared, State, StateType, TableId, With,
    Without, World,
};
use phalanx_jobs::{Executor, Pool};

use crate::faults::{Counted, Counter, Faults, PanickingExecutor, assert_ids_match_rows, inject};

/// A second column to clone and drop, so that a panic can come between two.
#[derive(State, Clone)]
struct Spare(Counted);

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
    counter: Counter,
    twins: [TableId; 2],
    keyed: Column<u32>,
    prepared: Prepared<(Entity, &'static mut u32)>,
    /// Whether it spawns only into the twins, as a world must if it is to be restored.
    is_fixed: bool,
    image: Image,
    /// The model and the ids as they were, unless the image is empty.
    captured: Option<(BTreeMap<Entity, Row>, Vec<Entity>)>,
    /// The operations that have panicked since the last check.
    panicked: BTreeSet<&'static str>,
}

impl Trial {
    fn new(seed: u64, is_fixed: bool) -> Self {
        let (mut world, mut layout, counter) =
            (World::new(), Layout::new("twin"), Counter::default());
        let keyed = layout.add_keyed("extra", 0).unwrap();
        layout.set(counter.make(2));
        layout.set(1_u32);
        layout.set(Spare(counter.make(2)));
        let layout = Arc::new(layout);
        let twins = [(); 2].map(|()| world.add_table(Arc::clone(&layout)));
        for state in [StateType::of::<u32>(), StateType::of::<Counted>(), StateType::of::<Spare>()]
        {
            world.track(state);
        }
        let (model, ids, image, captured, panicked) = Default::default();
        let prepared = Prepared::new().unwrap();
        Self {
            seed,
            world,
            model,
            ids,
            counter,
            twins,
            keyed,
            prepared,
            is_fixed,
            image,
            captured,
            panicked,
        }
    }

    /// Makes a change, in which clones and drops may panic from some call on.
    fn attempt<T>(&mut self, name: &'static str, change: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let [clones_after, drops_after] = [(); 2].map(|()| {
            let bound = [2, 12, 400][self.below(3)];
            (self.below(4) == 0).then(|| self.below(bound))
        });
        let faults = Faults { clones_after, drops_after };
        let result = self.counter.clone().attempt(faults, || change(self));
        if result.is_none() {
            self.panicked.insert(name);
        }
        result
    }

    fn owners(&self, value: u32) -> (Counted, Spare) {
        (self.counter.make(value), Spare(self.counter.make(value)))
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
        let value = self.below(1000) as u32;
        let count = if self.below(40) == 0 { 600 } else { self.below(6) };
        match if self.is_fixed { 3 } else { self.below(4) } {
            0 => {
                let id = self.world.spawn((Marker, Aligned(value))).unwrap();
                self.add(id, Row { aligned: Some(value), marked: true, ..Row::default() });
            }
            1 => {
                let id = self.world.spawn(()).unwrap();
                self.add(id, Row::default());
            }
            2 => self.spawn_batch(count as u32, value),
            _ => {
                let table = self.twins[value as usize % 2];
                let spawn = |it: &mut Self| it.world.spawn_rows(table, count).unwrap().to_vec();
                let Some(ids) = self.attempt("spawn_rows", spawn) else { return };
                let cells = self.world.column_mut(table, self.keyed).unwrap();
                cells.iter_mut().rev().take(count).for_each(|cell| *cell = value);
                let (number, owner, keyed) = (Some(1), Some(2), Some(value));
                let row = Row { number, owner, keyed, ..Row::default() };
                ids.into_iter().for_each(|id| self.add(id, row));
            }
        }
    }

    fn spawn_batch(&mut self, count: u32, value: u32) {
        let (counter, panics_at) =
            (self.counter.clone(), self.below(4 * count as usize + 1) as u32);
        // The filter hides the length, so the table grows in the middle of the batch.
        let numbers = (0..count).filter(|&n| n != panics_at || inject());
        let bundles = numbers.map(|n| (counter.make(n), value, Spare(counter.make(n))));
        let returned =
            self.attempt("spawn_batch", |it| it.world.spawn_batch(bundles).unwrap().to_vec());
        let new = self.world.query_ref::<Entity>().filter(|id| !self.model.contains_key(id));
        let new = Vec::from_iter(new);
        assert_eq!(new.len() as u32, count.min(panics_at));
        assert_eq!(returned, (panics_at >= count).then(|| new.clone()));
        for (n, id) in (0..).zip(new) {
            self.add(id, Row { number: Some(value), owner: Some(n), ..Row::default() });
        }
    }

    fn reshape(&mut self) {
        let (id, value, choice) = (self.any_id(), self.below(1000) as u32, self.below(5));
        let (owner, spare) = self.owners(value);
        let Some(mut row) = self.model.get(&id).copied() else {
            return assert_eq!(self.world.insert(id, (owner,)), Err(Error::NoSuchEntity(id)));
        };
        if row.keyed.is_some() && choice < 4 {
            return assert_eq!(self.world.insert(id, (owner,)), Err(Error::FixedColumns(id)));
        }
        match choice {
            0 => {
                self.attempt("insert", |it| {
                    it.world.insert(id, (spare, Aligned(value), owner)).unwrap()
                });
                (row.aligned, row.owner) = (Some(value), Some(value));
            }
            1 => {
                let mut commands = Commands::new();
                commands.insert(id, (value, Marker, owner, spare));
                commands.remove::<(Aligned,)>(id);
                let outcome = self.attempt("commands", |it| commands.apply(&mut it.world));
                assert!(outcome.is_none_or(|outcome| outcome.is_ok() == row.aligned.is_some()));
                row =
                    Row { number: Some(value), owner: Some(value), marked: true, ..Row::default() };
            }
            2 => {
                let taken = self.world.remove::<(Counted, Spare)>(id).ok();
                assert_eq!(taken.map(|(owner, _)| owner.value()), row.owner.take());
            }
            3 => {
                let taken = self.world.remove::<(Marker, u32)>(id).ok();
                assert_eq!(taken.map(|(_, number)| number), row.number.take_if(|_| row.marked));
                row.marked &= taken.is_none();
            }
            _ => {
                self.attempt("despawn", |it| it.world.despawn(id).unwrap());
                self.model.remove(&id);
                return assert_eq!(self.world.despawn(id), Err(Error::NoSuchEntity(id)));
            }
        }
        self.model.insert(id, row);
    }

    fn despawn_batch(&mut self) {
        let ids: Vec<_> = (0..self.below(60)).map(|_| self.any_id()).collect();
        let mut vacated = Vec::new();
        self.attempt("despawn_batch", |it| {
            it.world.despawn_batch(&ids, &mut vacated, &phalanx_jobs::Serial)
        });
        assert_eq!(vacated.len(), ids.iter().filter_map(|id| self.model.remove(id)).count());
    }

    fn reorder(&mut self, executor: &dyn Executor) {
        let id = self.any_id();
        let Some(at) = self.world.entities().locate(id) else { return };
        let before = self.world.table(at.table).unwrap().entities().to_vec();
        let mut order: Vec<u32> = (0..before.len() as u32).collect();
        (1..order.len()).for_each(|last| order.swap(last, self.below(last + 1)));
        self.attempt("reorder", |it| it.world.reorder(at.table, &order, executor).unwrap());
        let expected: Vec<_> = order.iter().map(|&row| before[row as usize]).collect();
        assert_eq!(self.world.table(at.table).unwrap().entities(), expected);
    }

    fn capture(&mut self, executor: &dyn Executor) {
        let done = self.attempt("capture", |it| it.world.capture(&mut it.image, executor).unwrap());
        self.captured = done.map(|()| (self.model.clone(), self.ids.clone()));
    }

    fn restore(&mut self, executor: &dyn Executor) {
        let Some(captured) = self.captured.clone() else {
            return assert_eq!(self.world.restore(&self.image, executor), Err(Error::MisfitImage));
        };
        (self.model, self.ids) = captured;
        if self.attempt("restore", |it| it.world.restore(&it.image, executor).unwrap()).is_none() {
            self.model.clear();
        }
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

    fn check(&mut self) {
        assert_ids_match_rows(&mut self.world);
        let world = &self.world;
        let all = world.query_ref::<(Entity, Option<&u32>, Option<&Counted>, Option<&Aligned>)>();
        let rows = all.map(|(id, number, owner, aligned)| {
            assert!(aligned.is_none_or(|value| std::ptr::from_ref(value).is_aligned()));
            let at = world.entities().locate(id).unwrap();
            let keyed = world.table(at.table).unwrap().column(self.keyed);
            let keyed = keyed.filter(|_| self.twins.contains(&at.table));
            let row = Row {
                number: number.copied(),
                owner: owner.map(Counted::value),
                aligned: aligned.map(|aligned| aligned.0),
                marked: world.get::<Marker>(id).is_some(),
                keyed: keyed.map(|cells| cells[at.row as usize]),
            };
            assert_eq!(world.get::<Spare>(id).map(|spare| spare.0.value()), row.owner);
            (id, row)
        });
        assert_eq!(rows.collect::<BTreeMap<_, _>>(), self.model);
        assert!(world.entities().iter().map(|(id, _)| id).eq(self.model.keys().copied()));

        let count = |test: fn(&&Row) -> bool| self.model.values().filter(test).count();
        let marked = world.query_ref::<With<&Counted, Marker>>().chunks().map(<[_]>::len);
        assert_eq!(marked.sum::<usize>(), count(|row| row.marked && row.owner.is_some()));
        // Each owner has two counted values, and so do the prototype and each row of the image.
        let in_image = self.captured.as_ref().map_or(0, |(model, _)| model.len());
        assert_eq!(self.counter.alive(), 2 * (count(|row| row.owner.is_some()) + 1 + in_image));
    }

    fn step(&mut self, pool: &Pool) {
        let panicking = PanickingExecutor(self.below(2));
        let executor: &dyn Executor = if self.below(4) == 0 { &panicking } else { pool };
        match self.below(20) {
            choice if choice < 5 || self.ids.is_empty() => self.spawn(),
            5 => self.despawn_batch(),
            6 => self.reorder(executor),
            7 => self.write(pool),
            8 if self.is_fixed => self.capture(executor),
            9 | 10 if self.is_fixed => self.restore(executor),
            _ => self.reshape(),
        }
    }
}

/// Runs some trials, and lists the operations that panicked in them.
fn run_trials(is_fixed: bool) -> Vec<&'static str> {
    let (pool, mut interrupted) = (Pool::new(3).unwrap(), BTreeSet::new());
    for seed in 0..10 {
        let mut trial = Trial::new(seed, is_fixed);
        for step in 0..600 {
            trial.step(&pool);
            if step % 8 == 7 || !trial.panicked.is_empty() {
                trial.check();
            }
            interrupted.append(&mut trial.panicked);
        }
        let (counter, drops_after) = (trial.counter.clone(), Some(trial.below(40)));
        counter.attempt(Faults { drops_after, ..Faults::default() }, || drop(trial));
        assert_eq!(counter.alive(), 0, "dropping a world and an image drops their values");
    }
    Vec::from_iter(interrupted)
}

#[test]
fn a_world_behaves_like_a_map_of_structs() {
    let expected =
        ["commands", "despawn", "despawn_batch", "insert", "reorder", "spawn_batch", "spawn_rows"];
    assert_eq!(run_trials(false), expected);
}

#[test]
fn a_world_that_is_captured_and_restored_behaves_like_a_map_of_structs() {
    let expected = ["capture", "despawn", "despawn_batch", "reorder", "restore", "spawn_rows"];
    assert_eq!(run_trials(true), expected);
}
