//! A world that is saved or checkpointed goes on as if it had not been.

use phalanx_core::Error;
use phalanx_ecs::state::Value;
use phalanx_jobs::Pool;

use super::*;

#[test]
fn a_save_from_any_tick_goes_on_alike_on_other_threads() {
    let expected = hashes(&mut hive(40).sim, 30);
    let mut original = hive(40).sim;
    let pool = Arc::new(Pool::new(3).unwrap());
    for done in 0..expected.len() {
        let settings = Settings::default().seed(99).executor(pool.clone()).chaos(Some(1));
        let mut resumed = Simulation::new(load(&hive_registry(), HIVE), settings).unwrap();
        assert!(resumed.load(&stored(&original)).unwrap().is_exact());
        assert_eq!(hashes(&mut resumed, 30 - done as u32), expected[done..], "from tick {done}");
        original.step().unwrap();
    }
    assert!(original.count::<phalanx_core::event::Removed>() > 0);
}

#[test]
fn equal_worlds_give_equal_bytes_whatever_the_order_of_their_rows() {
    let mut plain = hive(40).sim;
    let settings = Settings::default().chaos(Some(5));
    let mut shuffled = Simulation::new(plain.content().clone(), settings).unwrap();
    shuffled.load(&stored(&plain)).unwrap();
    assert_eq!(hashes(&mut plain, 9), hashes(&mut shuffled, 9));
    assert!(plain.save().unwrap().to_bytes() == shuffled.save().unwrap().to_bytes());
}

#[test]
fn checkpoints_go_back_and_forth() {
    let mut sim = hive(300).sim;
    let (early, mut late) = (sim.checkpoint().unwrap(), sim.checkpoint().unwrap());
    let first = hashes(&mut sim, 40);
    sim.checkpoint_into(&mut late).unwrap();
    let second = hashes(&mut sim, 10);
    for (checkpoint, expected) in [(&early, &first), (&late, &second), (&early, &first)] {
        sim.restore(checkpoint).unwrap();
        assert_eq!(hashes(&mut sim, expected.len() as u32), *expected);
    }
    assert!(matches!(hive(2).sim.restore(&early), Err(Error::Invalid(_))));
}

#[test]
fn restoring_forgets_later_tables_and_world_modules() {
    let mut game = Game::new(&hive_registry(), HIVE);
    let before = game.sim.checkpoint().unwrap();
    let mut play = || {
        game.sim.restore(&before).unwrap();
        assert!(game.sim.modules().get::<Season>().is_none());
        game.spawn("Bee", 0.0, game.red);
        hashes(&mut game.sim, 5)
    };
    assert_eq!(play(), play());
}

#[test]
fn restoring_revives_a_world_that_a_panic_stopped() {
    let mut registry = hive_registry();
    registry.template("Bomb", |setup| setup.attach("fuse", Acts(|_, _| panic!("bang"))));
    let mut game = Game::new(&registry, HIVE);
    game.spawn("Bee", 0.0, game.red);
    let before = game.sim.checkpoint().unwrap();
    let expected = hashes(&mut game.sim, 9);
    game.spawn("Bomb", 0.0, game.red);
    assert!(game.sim.step().is_err() && game.sim.save().is_err());
    game.sim.restore(&before).unwrap();
    assert_eq!(hashes(&mut game.sim, 9), expected);
}

#[test]
fn a_panic_in_a_world_module_is_an_error_too() {
    #[derive(State, Clone, Default)]
    struct Fuse;

    impl WorldModule<Simulation> for Fuse {
        fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
            setup.function("burn", Phase::Async, |_, _| panic!("bang"));
        }
    }

    let mut sim = hive(20).sim;
    let before = sim.checkpoint().unwrap();
    sim.modules_mut().request::<Fuse>().unwrap();
    assert_eq!(sim.step().unwrap_err().to_string(), "`burn` panicked: bang");
    sim.restore(&before).unwrap();
    assert_eq!(hashes(&mut sim, 9), hashes(&mut hive(20).sim, 9));
}

#[test]
fn a_diff_names_the_object_the_module_and_the_field() {
    let [left, right] = [None, Some("Stone")].map(|dream| {
        let mut game = Game::new(&hive_registry(), HIVE);
        let bees = [0.0, 500.0].map(|x| game.spawn("Bee", x, game.red));
        let fly = Fly { to: Vec2::ONE, dream: dream.map(|name| game.id(name)) };
        game.sim.order(Command::new([bees[1]], fly)).unwrap();
        game.run(1);
        stored(&game.sim)
    });
    assert_eq!(left.diff(&left, 9).unwrap().count, 0);
    let found = left.diff(&right, 9).unwrap();
    let [difference] = &found.first[..] else { panic!("{found:?}") };
    assert_eq!(difference.object.map(ObjectId::index), Some(1));
    let names = [&difference.template, &difference.tag].map(Option::as_deref);
    assert_eq!((names, &*difference.field), ([Some("Bee"), Some("Mind")], "dreams"));
    assert_eq!(difference.left, Value::List(Vec::new()));
    assert_eq!(difference.right, Value::List(vec![Value::Text("Stone".into())]));
}
