//! What would be unsound is an error instead.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use phalanx_ecs::{Binding, CHUNK_ROWS, Column, Error, Layout, Prepared, World};
use phalanx_jobs::Serial;

#[test]
fn a_mutable_borrow_excludes_any_other() {
    let (mut world, aliased) = (World::new(), Some(Error::Aliased("u32")));
    assert_eq!(world.query::<(&mut u32, &u32)>().err(), aliased);
    assert_eq!(world.query::<(&u32, (&u8, Option<&mut u32>))>().err(), aliased);
    assert_eq!(Prepared::<(&mut u32, &mut u32)>::new().err(), aliased);
    assert!(world.query::<(&u32, &u32, &mut u8)>().is_ok());
    assert_eq!(world.spawn((1_u32, 2_u32)), Err(Error::DuplicateColumn("u32".into())));

    let mut layout = Layout::new("pair");
    let (typed, keyed) = (layout.set(0_u32), layout.add_keyed("other", 0_u32).unwrap());
    let by_type = Binding::<&u32>::new(&layout).unwrap();
    assert_eq!(by_type.and(Binding::from(typed)).err(), aliased);
    assert!(by_type.and(Binding::from(keyed)).is_ok());
}

#[test]
fn a_chunk_is_lent_once_and_checks_the_types_of_columns() {
    let (mut world, mut layout) = (World::new(), Layout::new("numbers"));
    let column = layout.set(7_u32);
    let table = world.add_table(Arc::new(layout));
    world.spawn_rows(table, CHUNK_ROWS + 2).unwrap();
    let (_, chunks) = world.split();

    let mut last = chunks.lend(table, 1).unwrap();
    assert_eq!(last.column(column).unwrap(), [7, 7]);
    assert_eq!(last.column(Column::<f32>::at(0)), None);
    assert!(chunks.lend(table, 1).is_none() && chunks.lend(table, 2).is_none());
    drop(last);
    assert!(chunks.lend(table, 1).is_some());
}

#[test]
fn an_order_must_name_each_row_once() {
    let mut world = World::new();
    let first = world.spawn_batch([(1,), (2,)]).unwrap()[0];
    let table = world.entities().locate(first).unwrap().table;
    for order in [&[0][..], &[1, 1], &[0, 2]] {
        assert_eq!(world.reorder(table, order, &Serial), Err(Error::NotAPermutation));
    }
}

#[test]
fn a_table_that_shrinks_and_grows_again_keeps_its_values() {
    let (mut world, mut layout, shared) = (World::new(), Layout::new("army"), Arc::new(()));
    let number = layout.set(0_u32);
    layout.set(Arc::clone(&shared));
    let table = world.add_table(Arc::new(layout));
    for survivors in [1000, 0, 500] {
        let ids = world.spawn_rows(table, 3000).unwrap().to_vec();
        ids.iter().for_each(|&id| *world.get_mut(id).unwrap() = id.index());
        let fallen = world.table(table).unwrap().entities()[survivors..].to_vec();
        fallen
            .chunks(700)
            .for_each(|ids| world.despawn_batch(ids, &mut Vec::new(), &phalanx_jobs::Serial));

        let table = world.table(table).unwrap();
        let indices: Vec<_> = table.entities().iter().map(|id| id.index()).collect();
        assert_eq!(table.column(number).unwrap(), indices);
        assert_eq!(Arc::strong_count(&shared), 2 + survivors);
    }
}

#[test]
fn a_prepared_query_can_move_between_worlds() {
    let [mut first, mut second] = [World::new(), World::new()];
    first.spawn((1_u32,)).unwrap();
    second.spawn(("other",)).unwrap();
    second.spawn((2_u32, 0_u8)).unwrap();
    let mut numbers = Prepared::<&u32>::new().unwrap();
    assert_eq!(numbers.iter(&mut first).sum::<u32>(), 1);
    assert_eq!(numbers.iter(&mut second).sum::<u32>(), 2);
}

#[test]
fn a_panicking_drop_leaves_the_world_whole() {
    struct Fuse(bool);
    impl Drop for Fuse {
        fn drop(&mut self) {
            assert!(!self.0, "bang");
        }
    }
    let mut world = World::new();
    let ids = world.spawn_batch((0..4_u32).map(|n| (n, Fuse(n < 3)))).unwrap().to_vec();
    let mut panics = |change: &dyn Fn(&mut World)| {
        catch_unwind(AssertUnwindSafe(|| change(&mut world))).is_err()
    };
    assert!(panics(&|world| _ = world.despawn(ids[0])));
    assert!(panics(&|world| world.despawn_batch(
        &ids[1..2],
        &mut Vec::new(),
        &phalanx_jobs::Serial
    )));
    assert!(panics(&|world| _ = world.insert(ids[2], (Fuse(false), 0_u8))));
    let left: Vec<_> = ids.iter().map(|&id| world.get::<u32>(id).copied()).collect();
    assert_eq!(left, [None, None, Some(2), Some(3)]);
}

#[test]
fn columns_spawn_only_when_even_and_are_found_by_lookup() {
    let mut world = World::new();
    let (gone, other) = (world.spawn((0u32, 0u8)).unwrap(), world.spawn((9u32,)).unwrap());
    world.despawn(gone).unwrap();
    assert_eq!(world.spawn_columns((&[1u32, 2][..], &[3u8][..])), Err(Error::UnevenColumns));
    let ids = world.spawn_columns((&[1u32, 2][..], &[3u8, 4][..])).unwrap().to_vec();

    let mut lookup = Prepared::<(&mut u32, &u8)>::new().unwrap().lookup(&mut world);
    let found = [ids[0], ids[1], gone, other].map(|id| lookup.get(id).map(|(a, b)| (*a, *b)));
    assert_eq!(found, [Some((1, 3)), Some((2, 4)), None, None]);
}

#[test]
fn a_row_that_moves_keeps_only_values_of_the_right_type_and_drops_the_rest() {
    let (mut world, shared) = (World::new(), Arc::new(()));
    let [mut old, mut new] = ["old", "new"].map(Layout::new);
    old.set(String::new());
    old.set(Arc::clone(&shared));
    new.set(9_u64);
    new.set(String::from("new"));
    let [old, new] = [old, new].map(|layout| world.add_table(Arc::new(layout)));
    let ids = world.spawn_rows(old, 3).unwrap().to_vec();
    ids.iter().for_each(|&id| *world.get_mut(id).unwrap() = id.index().to_string());

    assert_eq!(world.move_row(ids[0], old, &[]), Err(Error::NoSuchTable));
    world.move_row(ids[0], new, &[(0, 1), (1, 0), (7, 7)]).unwrap();
    assert!(ids.iter().all(|&id| *world.get::<String>(id).unwrap() == id.index().to_string()));
    assert_eq!((*world.get::<u64>(ids[0]).unwrap(), Arc::strong_count(&shared)), (9, 4));
}
