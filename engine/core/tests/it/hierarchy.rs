//! Parents and children in a simulation.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use phalanx_core::math::{Rotation, Transform};
use phalanx_core::prelude::*;
use phalanx_core::{Attach, Error, Pose};
use phalanx_jobs::Pool;

use crate::support::*;

fn game(settings: Settings) -> Game {
    let mut registry = registry();
    registry.template("Crate", |_| {});
    registry.template("Lamp", |setup| setup.set_part(Pose::default()));
    registry.template("Cart", |setup| {
        setup.attach(
            "wheels",
            Acts(|at, _| {
                at.0.x += 1.0;
                Sleep::NONE
            }),
        );
    });
    Game::with(&registry, "", settings)
}

fn at(sim: &Simulation, id: ObjectId) -> Vec3 {
    sim.get::<Position>(id).unwrap().0
}

#[test]
fn earlier_phases_read_the_last_tick_and_post_transform_reads_this_one() {
    #[derive(State, Clone, Default)]
    struct Watcher(Vec<f32>);

    impl WorldModule<Simulation> for Watcher {
        fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
            let watch = |watcher: &mut Self, sim: &mut Simulation| {
                let child = sim.objects().last().unwrap();
                assert_eq!(sim.hierarchy().unwrap().world(child).unwrap().position, at(sim, child));
                watcher.0.push(sim.view().object(child).unwrap().position().x);
            };
            setup.function("watch.before", Phase::Deletion, watch);
            setup.function("watch.after", Phase::PostTransform, watch);
        }
    }

    let mut game = game(Settings::default());
    let [cart, load] = ["Cart", "Crate"].map(|name| game.spawn(name, 0.0, game.red));
    assert!(game.sim.hierarchy().is_none());
    game.sim.attach(load, cart, Transform::at(Vec3::X * 10.0)).unwrap();
    game.sim.modules_mut().request::<Watcher>().unwrap();
    game.run(3);
    assert_eq!(game.sim.modules().get::<Watcher>().unwrap().0, [0.0, 11.0, 11.0, 12.0, 12.0, 13.0]);
}

#[test]
fn children_turn_scale_change_parents_and_go_with_their_ancestors() {
    let mut game = game(Settings::default());
    let [base, arm, hand, other] =
        ["Crate", "Lamp", "Cart", "Crate"].map(|name| game.spawn(name, 100.0, game.red));
    let bent = Transform::at(Vec3::X).rotated(Rotation::about(Vec3::Z, FRAC_PI_2)).scaled(3.0);
    game.sim.attach(arm, base, bent).unwrap();
    game.sim.attach(hand, arm, Transform::at(Vec3::X)).unwrap();
    let is_at = |game: &Game, x, y| at(&game.sim, hand).distance(Vec3::new(x, y, 0.0)) < 1e-4;
    game.run(3);
    assert!(is_at(&game, 101.0, 3.0), "a child cannot drive off");

    *game.sim.get_mut(base).unwrap() = Heading(Vec2::NEG_X);
    game.sim.get_mut::<Pose>(arm).unwrap().local.scale = 5.0;
    game.sim.view();
    game.run(1);
    assert!(is_at(&game, 99.0, -5.0));
    game.sim.detach(arm);
    game.sim.remove(base).unwrap();
    game.run(1);
    assert!(is_at(&game, 99.0, -5.0));

    game.sim.attach(arm, other, Transform::IDENTITY).unwrap();
    game.run(1);
    assert!(is_at(&game, 101.0, 0.0));
    game.sim.send([other], Hit::kill()).unwrap();
    assert_eq!(game.sim.object_count(), 0);
}

#[test]
fn a_cycle_is_refused() {
    let mut game = game(Settings::default());
    let [a, b, c] = [(); 3].map(|()| game.spawn("Crate", 0.0, game.red));
    let local = Transform::IDENTITY;
    game.sim.attach(b, a, local).unwrap();
    game.sim.attach(c, b, local).unwrap();
    let hash = game.sim.hash();
    for parent in [a, c] {
        assert!(matches!(game.sim.attach(a, parent, local), Err(Error::World(_))));
    }
    assert_eq!(game.sim.hash(), hash);
    game.sim.defer(Ticks(0), Attach { child: a, parent: c, local }).unwrap();
    assert_eq!(game.sim.count::<phalanx_core::event::Refused>(), 1);
}

#[test]
fn a_large_family_moves_alike_on_any_threads_and_in_any_row_order() {
    let chaos = Settings::default().executor(Arc::new(Pool::new(3).unwrap())).chaos(Some(1));
    let hashes = [Settings::default(), chaos].map(|settings| {
        let mut game = game(settings);
        let [carts, lamps, crates] = ["Cart", "Lamp", "Crate"].map(|name| {
            let spawns = (0..1000).map(|y| Spawn::new(game.id(name), Vec3::Y * y as f32));
            game.sim.spawn_all(spawns.collect::<Vec<_>>()).unwrap()
        });
        for (children, parents) in [(&lamps, &carts), (&crates, &lamps)] {
            for (&child, &parent) in children.iter().zip(parents) {
                game.sim.attach(child, parent, Transform::at(Vec3::Z).scaled(2.0)).unwrap();
            }
        }
        game.run(4);
        for (y, (&lamp, &load)) in lamps.iter().zip(&crates).enumerate() {
            assert_eq!(game.sim.view().get::<Pose>(lamp).unwrap().world().position.x, 4.0);
            assert_eq!(at(&game.sim, load), Vec3::new(4.0, y as f32, 3.0));
        }
        game.sim.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
