//! Building, repairing, selling and falling down.

use phalanx_core::Ground;

use crate::production::{base, births};
use crate::support::*;

fn build(game: &Game, template: &str, (x, y): (f32, f32)) -> Build {
    Build::new(game.id(template), Vec2::new(x, y))
}

fn is_site(game: &Game, object: ObjectId) -> bool {
    game.has(object, status::UNDER_CONSTRUCTION)
}

#[test]
fn a_site_is_paid_for_at_once_and_gives_nothing_until_it_is_finished() {
    let mut game = base("");
    let dozer = game.spawn("Dozer", Blue, (100.0, 100.0));
    game.order(dozer, build(&game, "Plant", (200.0, 100.0)));
    game.run(1);
    let plant = game.only("Plant");
    game.grant(plant, "Kit");
    assert_eq!((game.money(Blue), game.health(plant)), (600, 1.0));

    game.run_until(60, |game| game.health(plant) > 1.0);
    assert_eq!(power_of(&game.sim, game.team(Blue)).supply, 0);
    assert_eq!(game.run_until(100, |game| !is_site(game, plant)), 59);
    assert_eq!((game.health(plant), power_of(&game.sim, game.team(Blue)).supply), (1000.0, 7));
    assert_eq!(score_of(&game.sim, game.team(Blue)).buildings.built, 1);
}

#[test]
fn placement_refuses_cliffs_water_slopes_obstacles_and_the_edge_at_no_cost() {
    let mut game = base("");
    let map = Map::of(&mut game.sim).unwrap();
    map.paint(Vec2::new(300.0, 0.0), Vec2::new(320.0, 150.0), |_| Some(Ground::Cliff));
    map.paint(Vec2::new(300.0, 250.0), Vec2::new(320.0, 350.0), |_| Some(Ground::Water));
    map.shape(Vec2::new(500.0, 0.0), Vec2::new(700.0, 200.0), |at| (at.x - 500.0) / 3.0);
    game.spawn("House", Red, (100.0, 300.0));
    let dozer = game.spawn("Dozer", Blue, (100.0, 100.0));
    for at in [
        (290.0, 100.0),
        (290.0, 300.0),
        (600.0, 100.0),
        (130.0, 300.0),
        (10.0, 100.0),
        (f32::NAN, 0.0),
    ] {
        game.order(dozer, build(&game, "Shed", at));
    }
    game.run(1);
    let reasons = ["cliff", "water", "steep", "in the way", "off the map", "off the map"];
    assert_eq!(game.refusals(dozer).len(), reasons.len());
    assert!(game.refusals(dozer).iter().zip(reasons).all(|(told, reason)| told.contains(reason)));
    assert_eq!((game.money(Blue), game.all("Shed").len()), (1000, 0));
}

#[test]
fn of_two_sites_on_one_spot_in_one_tick_only_the_first_is_placed() {
    let mut game = base("");
    let dozers = [100.0, 200.0].map(|y| game.spawn("Dozer", Blue, (100.0, y)));
    dozers.into_iter().for_each(|dozer| game.order(dozer, build(&game, "Shed", (200.0, 150.0))));
    game.run(1);
    assert_eq!((game.all("Shed").len(), game.money(Blue)), (1, 600));
}

#[test]
fn queued_builds_follow_one_another() {
    let mut game = base("");
    let dozer = game.spawn("Dozer", Blue, (100.0, 100.0));
    for (y, queued) in [(100.0, false), (200.0, true)] {
        let order = build(&game, "Shed", (200.0, y));
        game.sim.order(Command::new([dozer], order).queued(queued)).unwrap();
    }
    game.run_until(150, |game| game.all("Shed").len() == 2);
    assert!(!is_site(&game, game.all("Shed")[0]));
    game.run_until(200, |game| !is_site(game, game.all("Shed")[1]));
}

#[test]
fn an_abandoned_site_waits_and_builders_who_resume_it_do_not_stack() {
    let mut game = base("");
    let dozers = [160.0, 240.0].map(|x| game.spawn("Dozer", Blue, (x, 100.0)));
    game.order(dozers[0], build(&game, "Shed", (200.0, 100.0)));
    game.run(20);
    let target = game.only("Shed");
    game.order(dozers[0], Stop);
    game.run(2);
    let left_at = game.health(target);
    game.run(60);
    assert!(left_at > 1.0 && game.health(target) == left_at);

    dozers.into_iter().for_each(|dozer| game.order(dozer, Repair { target }));
    game.run(25);
    let before = game.health(target);
    game.run(6);
    assert!((game.health(target) - before - 100.0).abs() < 0.1);
}

#[test]
fn a_bored_builder_repairs_its_own_but_nobody_repairs_an_enemy() {
    let mut game = base("");
    let dozer = game.spawn("Dozer", Blue, (100.0, 100.0));
    let [own, target] =
        [(Blue, 180.0), (Red, 40.0)].map(|(side, x)| game.spawn("Shed", side, (x, 100.0)));
    [own, target].into_iter().for_each(|shed| game.hit(shed, 500.0, damage::EXPLOSION));
    game.order(dozer, Repair { target });
    assert!(game.run_until(100, |game| game.health(own) > 500.0) > 30);
    assert_eq!(game.run_until(100, |game| game.health(own) == 1000.0), 49);
    assert_eq!(
        (game.health(target), game.refusals(dozer).len(), game.money(Blue)),
        (500.0, 1, 1000)
    );
}

#[test]
fn selling_pays_all_of_a_site_and_half_of_a_building() {
    let mut game = base("");
    let [dozer, works] =
        [("Dozer", 100.0), ("Works", 300.0)].map(|(it, y)| game.spawn(it, Blue, (100.0, y)));
    game.order(dozer, build(&game, "Shed", (200.0, 100.0)));
    game.run(50);
    [game.only("Shed"), works].into_iter().for_each(|each| game.order(each, Sell));
    game.run(1);
    assert_eq!((game.money(Blue), game.sim.object_count()), (1000, 2));
    assert_eq!(game.run_until(200, |game| !game.exists(works)), 180);
    assert_eq!(game.money(Blue), 1200);
}

#[test]
fn a_hole_has_its_structure_rebuilt_for_nothing() {
    let mut game = base("");
    let hovel = game.spawn("Hovel", Blue, (200.0, 200.0));
    game.kill(hovel);
    assert_eq!(game.health(game.only("Hole")), 250.0);
    game.run(32);
    assert!(is_site(&game, game.only("Hovel")));
    game.kill(game.only("Hand"));
    game.run(25);
    assert!(game.all("Hand").is_empty());
    game.run_until(100, |game| game.sim.object_count() == 1);
    assert_eq!((game.health(game.only("Hovel")), game.money(Blue)), (1000.0, 1000));
}

#[test]
fn a_structure_collapses_after_its_delay_in_the_time_of_a_fall_and_stays() {
    let mut game = base("");
    let steeple = game.spawn("Steeple", Red, (200.0, 200.0));
    game.kill(steeple);
    game.run(100);
    // 32 units take a second at a gravity of 64.
    assert!(matches!(births(&game, "Token")[..], [15, 45 | 46]));
    assert!(game.has(steeple, condition::POST_COLLAPSE) && !game.has(steeple, condition::RUBBLE));
}

#[test]
fn a_gun_holds_its_fire_until_it_is_finished() {
    let mut game = base(
        "ChildObject Tower Shed
           WeaponSet
             Weapon = PRIMARY Pistol
           End
           Behavior = AIUpdateInterface AI
             AutoAcquireEnemiesWhenIdle = Yes
             MoodAttackCheckRate = 100
           End
         End",
    );
    let dozer = game.spawn("Dozer", Blue, (160.0, 100.0));
    let enemy = game.spawn("Walker", Red, (260.0, 100.0));
    game.order(dozer, build(&game, "Tower", (200.0, 100.0)));
    game.run(1);
    game.run_until(100, |game| !is_site(game, game.only("Tower")));
    assert_eq!(game.health(enemy), 100.0);
    game.run_until(10, |game| game.health(enemy) < 100.0);
}

#[test]
fn a_builder_that_cannot_pay_keeps_its_orders() {
    let mut game = base("");
    game.fund(Blue, -1000);
    let dozer = game.spawn("Dozer", Blue, (100.0, 100.0));
    game.order(dozer, Move { to: Vec2::new(200.0, 100.0) });
    game.sim.order(Command::new([dozer], Move { to: Vec2::splat(200.0) }).queued(true)).unwrap();
    game.run(10);
    game.order(dozer, build(&game, "Shed", (400.0, 400.0)));
    game.run_until(300, |game| game.distance(dozer, (200.0, 200.0)) < 2.0);
    assert_eq!(game.ticks_of::<Refused>(dozer), [10]);
}

#[test]
fn a_later_order_of_the_same_tick_takes_a_builder_from_its_site() {
    let mut game = base("");
    let dozer = game.spawn("Dozer", Blue, (100.0, 100.0));
    game.order(dozer, build(&game, "Shed", (200.0, 100.0)));
    game.order(dozer, Move { to: Vec2::new(100.0, 200.0) });
    game.run_until(150, |game| game.distance(dozer, (100.0, 200.0)) < 2.0);
    assert_eq!(game.health(game.only("Shed")), 1.0);
}
