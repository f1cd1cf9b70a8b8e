//! Harvesters, docks and hackers.

use crate::production::{base, produce};
use crate::support::*;

/// A blue depot, and a pile of 7 boxes 150 away.
fn field() -> (Game, ObjectId, ObjectId) {
    let mut game = base("");
    let depot = game.spawn("Depot", Blue, (100.0, 200.0));
    let pile = game.spawn("Pile", Nobody, (250.0, 200.0));
    (game, depot, pile)
}

#[test]
fn a_new_harvester_loads_a_box_at_a_time_and_brings_in_the_whole_pile() {
    let (mut game, depot, pile) = field();
    produce(&mut game, depot, "Hauler");
    let left = |game: &Game| game.get::<Stock>(pile).0;
    game.run_until(200, |game| left(game) == 6);
    assert_eq!(game.run_until(20, |game| left(game) == 4), 12);
    game.run_until(200, |game| game.money(Blue) > 900);
    assert_eq!(game.money(Blue), 900 + 3 * 75);
    game.run(700);
    assert!(!game.exists(pile));
    assert_eq!(score_of(&game.sim, game.team(Blue)).money_gathered, 7 * 75);
}

#[test]
fn among_many_docks_a_harvester_takes_the_nearest() {
    let mut game = base("");
    for nth in 0..60 {
        game.spawn("Pile", Nobody, (900.0, 100.0 + 10.0 * nth as f32));
    }
    let (_, far) =
        (game.spawn("Depot", Blue, (100.0, 200.0)), game.spawn("Pile", Nobody, (250.0, 290.0)));
    let near = game.spawn("Pile", Nobody, (250.0, 160.0));
    game.spawn("Hauler", Blue, (250.0, 200.0));
    game.run_until(400, |game| game.money(Blue) > 1000);
    assert_eq!([near, far].map(|pile| game.get::<Stock>(pile).0), [4, 7]);
}

#[test]
fn a_dock_serves_one_at_a_time_even_if_that_one_dies() {
    let (mut game, _, pile) = field();
    let haulers = [160.0, 240.0].map(|y| game.spawn("Hauler", Blue, (250.0, y)));
    let is_loading = |game: &Game, id| game.has(id, condition::DOCKING);
    game.run_until(60, |game| game.get::<Stock>(pile).0 == 5);
    assert_eq!(haulers.iter().filter(|&&id| is_loading(&game, id)).count(), 1);
    game.kill(haulers.into_iter().find(|&id| is_loading(&game, id)).unwrap());
    game.run_until(30, |game| game.get::<Stock>(pile).0 == 4);
}

#[test]
fn an_order_ends_the_loop_and_a_chosen_dock_starts_it_at_any_distance() {
    let (mut game, _, near) = field();
    let target = game.spawn("Pile", Nobody, (600.0, 300.0));
    let hauler = game.spawn("Hauler", Blue, (170.0, 300.0));
    game.order(hauler, Stop);
    game.run(200);
    game.order(hauler, Enter { target });
    game.run_until(1000, |game| game.get::<Stock>(target).0 == 1);
    assert_eq!((game.get::<Stock>(near).0, game.money(Blue)), (7, 1225));
}

#[test]
fn a_worker_gathers_only_when_told_and_builds_too() {
    let (mut game, _, target) = field();
    let hand = game.spawn("Hand", Blue, (200.0, 200.0));
    game.run(100);
    assert_eq!(game.get::<Stock>(target).0, 7);
    game.order(hand, Enter { target });
    game.run_until(200, |game| game.money(Blue) == 1075);
    game.order(hand, Build::new(game.id("Shed"), Vec2::new(170.0, 270.0)));
    game.run(300);
    assert_eq!((game.health(game.only("Shed")), game.money(Blue)), (1000.0, 675));
}

#[test]
fn a_repair_dock_takes_its_time_over_an_allys_vehicle_only() {
    let mut game = base("");
    let target = game.spawn("Garage", Blue, (200.0, 200.0));
    let visitors = [("Lorry", Blue, 140.0), ("Lorry", Red, 260.0), ("Recruit", Blue, 300.0)];
    let [own, enemy, walker] = visitors.map(|(it, side, x)| game.spawn(it, side, (x, 200.0)));
    for visitor in [own, enemy, walker] {
        game.hit(visitor, 60.0, damage::EXPLOSION);
        game.order(visitor, Enter { target });
    }
    game.run_until(60, |game| game.health(own) > 40.0);
    assert_eq!(game.run_until(60, |game| game.health(own) == 100.0), 29);
    assert_eq!([enemy, walker].map(|id| game.ticks_of::<Refused>(id)), [[0], [0]]);
}

#[test]
fn a_repair_dock_heals_its_visitors_drone_too() {
    let mut game = base(
        &(child("Slave", "Walker", "SlavedUpdate", "")
            + "ChildObject Drone Slave\n KindOf = DRONE\n End"),
    );
    let target = game.spawn("Garage", Blue, (200.0, 200.0));
    let lorries = [140.0, 500.0].map(|x| game.spawn("Lorry", Blue, (x, 200.0)));
    let drones = lorries.map(|lorry| {
        let spawn = Spawn::new(game.id("Drone"), game.position(lorry) + Vec3::Y * 50.0);
        let drone = game.sim.spawn(spawn.team(game.team(Blue)).maker(lorry)).unwrap();
        game.hit(drone, 60.0, damage::EXPLOSION);
        drone
    });
    game.order(lorries[0], Enter { target });
    game.run(60);
    assert_eq!(drones.map(|drone| game.health(drone)), [100.0, 40.0]);
}

#[test]
fn a_hacker_unpacks_earns_and_packs_before_it_moves_but_earns_faster_inside() {
    let mut game = base("");
    let target = game.spawn("Exchange", Blue, (140.0, 100.0));
    let hacker = game.spawn("Hacker", Blue, (100.0, 100.0));
    game.order(hacker, Hack);
    game.run(1 + 15 + 30);
    assert_eq!(game.money(Blue), 1015);
    game.order(hacker, Enter { target });
    game.run(29);
    assert_eq!(game.distance(hacker, (100.0, 100.0)), 0.0);
    game.run_until(40, |game| game.has(hacker, status::CONTAINED));
    game.run(40);
    assert_eq!(game.money(Blue), 1065);
}
