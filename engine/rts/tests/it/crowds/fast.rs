//! What is fast meets whatever is on its way.

use phalanx_core::Ground;

use super::game;
use crate::projectiles::launcher;
use crate::support::*;

const SCREEN: &str = "ChildObject Screen House\n Geometry = BOX\n GeometryMajorRadius = 1
                      GeometryMinorRadius = 50\n GeometryHeight = 40\n End\n";

#[test]
fn a_fast_unit_sets_off_mines_takes_crates_and_crushes() {
    let ini = child("Soft", "Dummy", "SquishCollide", "")
        + &child("Cash", "Token", "MoneyCrateCollide", "MoneyProvided = 7")
        + &child("Mine", "Token", "MinefieldBehavior", "")
        + "ChildObject Dragster Racer\n CrusherLevel = 1\n End";
    for x in [310.0, 325.0, 340.0] {
        let mut game = game(&ini);
        let [mine, aside] = [100.0, 115.0].map(|y| game.spawn("Mine", Red, (x, y)));
        game.spawn("Cash", Nobody, (x + 100.0, 100.0));
        let soft = game.spawn("Soft", Red, (x + 200.0, 100.0));
        let dragster = game.spawn("Dragster", Blue, (100.0, 100.0));
        game.order(dragster, Move { to: Vec2::new(900.0, 100.0) });
        game.run(20);
        assert_eq!([mine, aside, soft].map(|it| game.is_alive(it)), [false, true, false]);
        assert_eq!(game.money(Blue), 7);
    }
}

#[test]
fn a_fast_shot_hits_a_thin_wall_wherever_that_stands() {
    for projectile in ["Shell", "Rocket"] {
        for x in [130.0, 175.0, 220.0, 285.0] {
            let ini = launcher(projectile, "ProjectileCollidesWith = STRUCTURES");
            let mut game = Game::new(&(ini.replace("Speed = 150", "Speed = 1800") + SCREEN));
            let wall = game.spawn("Screen", Red, (x, 100.0));
            let [_, target] = game.face_off("Gunner", "Dummy", 200.0);
            game.run(30);
            assert_eq!(
                [game.health(wall), game.health(target)],
                [960.0, 100.0],
                "{projectile} {x}"
            );
        }
    }
}

#[test]
fn what_is_thrown_stops_at_a_wall_unless_it_clears_the_top() {
    let ini = child("Stone", "Dummy", "PhysicsBehavior", "") + SCREEN;
    for (height, passes) in [(20.0, false), (60.0, true)] {
        let mut game = game(&ini);
        game.spawn("Screen", Red, (545.0, 500.0));
        let stone = game.sim.spawn(Spawn::new(game.id("Stone"), Vec3::new(500.0, 500.0, height)));
        let stone = stone.unwrap();
        game.send(stone, Impulse::new(Vec3::X * 30.0));
        game.run(30);
        assert_eq!(game.place(stone).x > 545.0, passes);
    }
}

#[test]
fn a_soldier_is_not_thrown_across_a_ridge() {
    let mut game = game(&child("Recruit", "Walker", "PhysicsBehavior", ""));
    game.paint((500.0, 0.0), (510.0, 2000.0), Ground::Cliff);
    let recruit = game.spawn("Recruit", Blue, (490.0, 500.0));
    game.sim.get_mut::<Flags<Status>>(recruit).unwrap().extend([status::STUNNED, status::DISABLED]);
    game.send(recruit, Impulse::new(Vec3::new(4.0, 0.0, 1.0)));
    game.run(60);
    assert!((495.0..500.0).contains(&game.place(recruit).x));
}
