//! What each operation leaves behind when the user's code panics in it.

use std::sync::Arc;

use phalanx_ecs::state::{Source, Symbols};
use phalanx_ecs::{
    Commands, Entity, EntityMap, Host, Image, Layout, ModuleSetup, Phase, Prepared, State,
    StateType, TableId, World, WorldModule,
};
use phalanx_jobs::Serial;

use crate::faults::{Counted, Counter, Faults, assert_ids_match_rows, attempt, inject};

const EVERY_CLONE: Faults = Faults { clones_after: Some(0), drops_after: None };
const EVERY_DROP: Faults = Faults { clones_after: None, drops_after: Some(0) };

/// A world with two tables of five rows and two counted columns each.
fn two_tables(counter: &Counter) -> (World, [TableId; 2]) {
    let (mut world, mut layout) = (World::new(), Layout::new("pair"));
    layout.set(counter.make(1));
    layout.add_keyed("second", counter.make(2)).unwrap();
    world.track(StateType::of::<Counted>());
    let layout = Arc::new(layout);
    let tables = [(); 2].map(|()| world.add_table(Arc::clone(&layout)));
    tables.iter().for_each(|&table| _ = world.spawn_rows(table, 5).unwrap());
    (world, tables)
}

fn ids(world: &World) -> Vec<Entity> {
    world.entities().iter().map(|(id, _)| id).collect()
}

#[test]
fn an_interrupted_restore_leaves_no_row_that_a_later_id_could_reach() {
    let counter = Counter::default();
    let ((mut world, [table, _]), mut image) = (two_tables(&counter), Image::default());
    world.capture(&mut image, &Serial).unwrap();
    let (captured, hash) = (ids(&world), world.hash(&Symbols::default(), &Serial));
    world.despawn_batch(&captured[..4], &mut Vec::new(), &phalanx_jobs::Serial);

    assert_eq!(counter.attempt(EVERY_CLONE, || world.restore(&image, &Serial)), None);
    assert!(world.entities().is_empty());
    assert_ids_match_rows(&mut world);

    // A surviving row without an id would be moved about here, and take over another's id.
    let fresh = world.spawn_rows(table, 3).unwrap().to_vec();
    assert!(fresh.iter().all(|id| !captured.contains(id)));
    world.reorder(table, &[1, 2, 0], &Serial).unwrap();
    fresh[1..].iter().for_each(|&id| world.despawn(id).unwrap());
    let mut values = Prepared::<&Counted>::new().unwrap();
    let found = fresh.iter().map(|&id| values.get(&mut world, id).map(Counted::value));
    assert_eq!(Vec::from_iter(found), [Some(1), None, None]);

    world.restore(&image, &Serial).unwrap();
    assert_eq!((ids(&world), world.hash(&Symbols::default(), &Serial)), (captured, hash));
}

#[test]
fn a_restore_can_be_interrupted_at_any_clone_and_any_drop() {
    // One table must grow by 4 values and the other lose 4, and then 20 are overwritten.
    let plans = (0..=24).flat_map(|calls| {
        [(Some(calls), None), (None, Some(calls)), (Some(calls), Some(0))].map(|plan| (calls, plan))
    });
    for (calls, (clones_after, drops_after)) in plans {
        let counter = Counter::default();
        let ((mut world, [_, second]), mut image) = (two_tables(&counter), Image::default());
        world.capture(&mut image, &Serial).unwrap();
        let (captured, outside) = (ids(&world), counter.alive() - 20);
        world.despawn_batch(&captured[..2], &mut Vec::new(), &phalanx_jobs::Serial);
        world.spawn_rows(second, 2).unwrap();

        let faults = Faults { clones_after, drops_after };
        let outcome = counter.attempt(faults, || world.restore(&image, &Serial).unwrap());
        let fails = calls < 24 || clones_after.and(drops_after).is_some();
        assert_eq!((outcome.is_none(), world.entities().is_empty()), (fails, fails));
        assert_ids_match_rows(&mut world);
        assert_eq!(counter.alive(), outside + 2 * world.entities().len());
        world.restore(&image, &Serial).unwrap();
        assert_eq!(ids(&world), captured);
    }
}

#[test]
fn a_world_drops_every_value_though_each_one_panics() {
    let counter = Counter::default();
    let (world, _) = two_tables(&counter);
    assert_eq!(counter.attempt(EVERY_DROP, || drop(world)), None);
    assert_eq!(counter.alive(), 0);
}

#[test]
fn an_image_drops_every_value_though_one_panics() {
    let counter = Counter::default();
    let ((world, _), mut image) = (two_tables(&counter), Image::default());
    let before = counter.alive();
    world.capture(&mut image, &Serial).unwrap();
    assert_eq!(counter.attempt(EVERY_DROP, || drop(image)), None);
    assert_eq!(counter.alive(), before);
}

#[test]
fn a_panic_while_reading_a_world_module_leaves_its_old_state() {
    #[derive(State, Clone, Default)]
    struct Keeper(Option<Counted>);

    impl WorldModule for Keeper {}

    let (counter, symbols, mut bytes) = (Counter::default(), Symbols::default(), Vec::new());
    let mut world = World::new();
    let modules = world.modules_mut();
    modules.request::<Keeper>().unwrap().0 = Some(counter.make(7));
    modules.write("Keeper", &mut bytes);
    assert!(attempt(|| modules.read("Keeper", &mut Source::new(&bytes, &symbols))).is_none());
    assert_eq!(modules.get::<Keeper>().unwrap().0.as_ref().map(Counted::value), Some(7));
}

#[test]
fn a_batch_ends_where_its_iterator_does_whatever_that_claims() {
    /// Gives 40 bundles, then none, and then more.
    struct Liar {
        asked: u8,
        claim: usize,
    }

    impl Iterator for Liar {
        type Item = (u8,);

        fn next(&mut self) -> Option<(u8,)> {
            self.asked += 1;
            (self.asked != 41).then_some((self.asked,))
        }

        fn size_hint(&self) -> (usize, Option<usize>) {
            (self.claim, Some(self.claim))
        }
    }

    for claim in [0, 3, 39, 1000, u32::MAX as usize / 2, usize::MAX] {
        let mut world = World::new();
        assert_eq!(world.spawn_batch(Liar { asked: 0, claim }).unwrap().len(), 40);
        assert!(world.query_ref::<&u8>().copied().eq(1..=40));
    }
}

#[test]
fn commands_after_one_that_panics_are_applied() {
    let (mut world, mut commands) = (World::new(), Commands::new());
    commands.push(|_| inject());
    commands.spawn((1_u32,));
    assert_eq!(attempt(|| commands.apply(&mut world)), None);
    commands.apply(&mut world).unwrap();
    assert_eq!(world.entities().len(), 1);
}

#[test]
fn an_entity_map_counts_only_the_values_that_it_holds() {
    let (counter, mut map) = (Counter::default(), EntityMap::<Counted>::default());
    let id = Entity::from_bits(3).unwrap();
    assert_eq!(attempt(|| _ = map.get_or_insert_with(id, || inject())), None);
    assert_eq!((map.len(), map.iter().count()), (0, 0));

    map.get_or_insert_with(id, || counter.make(1));
    let replace = || _ = map.get_or_insert_with(id.successor(), || counter.make(2));
    assert_eq!(counter.attempt(EVERY_DROP, replace), None);
    assert_eq!((map.len(), map.iter().count(), counter.alive()), (0, 0, 0));
}

#[test]
fn a_world_module_that_panics_as_it_is_created_is_not_left_half_installed() {
    #[derive(State, Clone, Default)]
    struct BadInstall;

    impl WorldModule for BadInstall {
        fn install(setup: &mut ModuleSetup<'_, Self>) {
            setup.function("early", Phase::Async, |_, _| {}).after("never added");
            inject();
        }
    }

    #[derive(State, Clone)]
    struct BadDefault;

    impl Default for BadDefault {
        fn default() -> Self {
            inject()
        }
    }

    impl WorldModule for BadDefault {}

    let mut world = World::new();
    assert_eq!(attempt(|| _ = world.modules_mut().request::<BadInstall>()), None);
    assert_eq!(attempt(|| _ = world.modules_mut().request::<BadDefault>()), None);
    assert_eq!(world.modules().kinds().len(), 0);
    assert_eq!(world.tick(), Ok(()));
}
