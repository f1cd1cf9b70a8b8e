//! Bodies take room.

use phalanx_core::{Ground, Random};

use super::game;
use crate::support::*;

#[test]
fn attackers_with_no_room_wait_behind_and_come_to_rest() {
    for (template, least_firing) in [("Soldier", 100), ("Brawler", 5)] {
        let mut game = game("");
        let army = game.block((template, Blue), (200.0, 360.0), (20, 20), 15.0);
        let target = game.spawn("Giant", Red, (700.0, 500.0));
        game.order_all(&army, Attack { target });
        game.run(700);
        game.come_to_rest(5000);
        let firing = army.iter().filter(|&&it| !game.ticks_of::<Fired>(it).is_empty()).count();
        assert!(firing >= least_firing, "only {firing} of {template} have fired");
        assert_eq!(game.stacked(&army), 0, "{template}");
        assert_eq!(game.distance(target, (700.0, 500.0)), 0.0);
        assert!(army.iter().all(|&it| game.refusals(it).is_empty() && game.has(it, status::BUSY)));
    }
}

#[test]
fn those_who_wait_move_up_when_a_place_is_free() {
    let mut game = game("");
    let mob = game.block(("Brawler", Blue), (400.0, 470.0), (5, 5), 15.0);
    let target = game.spawn("Giant", Red, (520.0, 500.0));
    game.order_all(&mob, Attack { target });
    game.run(400);
    let (front, rest): (Vec<_>, Vec<_>) =
        mob.iter().partition(|&&it| !game.ticks_of::<Fired>(it).is_empty());
    front.into_iter().for_each(|it| game.kill(it));
    game.run_until(100, |game| {
        rest.iter().filter(|&&it| !game.ticks_of::<Fired>(it).is_empty()).count() >= 4
    });
}

#[test]
fn an_attacker_gets_through_friends_who_are_idle() {
    let mut game = game("");
    game.block(("Walker", Blue), (400.0, 400.0), (21, 21), 10.0);
    let target = game.spawn("Giant", Red, (615.0, 500.0));
    let brawler = game.spawn("Brawler", Blue, (350.0, 500.0));
    game.order(brawler, Attack { target });
    game.run_until(1200, |game| !game.wounds(target).is_empty());
}

#[test]
fn enemies_who_fill_a_pass_stop_any_number_at_any_speed() {
    for (template, side) in [("Walker", 1), ("Truck", 2), ("Racer", 2), ("Walker", 14)] {
        let mut game = game("");
        game.paint((400.0, 0.0), (600.0, 480.0), Ground::Cliff);
        game.paint((400.0, 520.0), (600.0, 2000.0), Ground::Cliff);
        let line = game.block(("Walker", Red), (500.0, 485.0), (1, 4), 10.0);
        let posts: Vec<_> = line.iter().map(|&it| game.place(it)).collect();
        let column = game.block((template, Blue), (100.0, 400.0), (side, side), 21.0);
        game.order_all(&column, Move { to: Vec2::new(900.0, 500.0) });
        game.come_to_rest(4000);
        assert!(column.iter().all(|&it| game.place(it).x < 500.0), "{template}");
        assert!(column.iter().all(|&it| game.refusals(it) == [refusal::WAY_BLOCKED]), "{template}");
        assert!(game.stacked(&column) <= column.len() / 10, "{}", game.stacked(&column));
        assert_eq!(line.iter().map(|&it| game.place(it)).collect::<Vec<_>>(), posts);
    }
}

#[test]
fn a_unit_finds_its_way_round_enemies_in_the_open() {
    let shapes = [((1, 1), 10.0), ((1, 15), 10.0), ((5, 5), 15.0), ((1, 9), 18.0)];
    for template in ["Walker", "Truck", "Racer"] {
        for ((columns, rows), pitch) in shapes {
            let mut game = game("");
            let corner = (500.0, 500.0 - pitch * (rows / 2) as f32);
            let line = game.block(("Walker", Red), corner, (columns, rows), pitch);
            let unit = game.spawn(template, Blue, (400.0, 500.0));
            game.order(unit, Move { to: Vec2::new(700.0, 500.0) });
            game.run_until(600, |game| {
                assert!(line.iter().all(|&it| game.place(it).distance(game.place(unit)) > 7.0));
                game.distance(unit, (700.0, 500.0)) < 2.0
            });
            assert_eq!(game.distance(line[0], corner), 0.0);
        }
    }
}

#[test]
fn a_unit_tries_the_other_side_of_enemies_who_stand_against_a_cliff() {
    for y in [470.0, 490.0] {
        let mut game = game("");
        game.paint((0.0, 0.0), (2000.0, 460.0), Ground::Cliff);
        game.block(("Walker", Red), (500.0, 465.0), (1, 8), 11.0);
        let unit = game.spawn("Walker", Blue, (450.0, y));
        game.order(unit, Move { to: Vec2::new(700.0, 470.0) });
        game.run_until(600, |game| game.distance(unit, (700.0, 470.0)) < 2.0);
    }
}

#[test]
fn a_crusher_blocks_what_it_could_crush_and_is_not_blocked_by_that() {
    let ini = child("Soft", "Walker", "SquishCollide", "")
        + "ChildObject Roller Truck\n CrusherLevel = 1\n End";
    for (mover, stander, passes) in [("Soft", "Roller", false), ("Roller", "Soft", true)] {
        let mut game = game(&ini);
        game.paint((0.0, 0.0), (2000.0, 490.0), Ground::Cliff);
        game.paint((0.0, 510.0), (2000.0, 2000.0), Ground::Cliff);
        let stander = game.spawn(stander, Red, (500.0, 500.0));
        let mover = game.spawn(mover, Blue, (450.0, 500.0));
        game.order(mover, Move { to: Vec2::new(600.0, 500.0) });
        game.run(200);
        assert_eq!((game.place(mover).x > 500.0, game.is_alive(stander)), (passes, !passes));
    }
}

#[test]
fn every_crowd_among_rocks_arrives_and_sleeps() {
    for seed in 0..3 {
        let (mut game, mut random) = (game(""), Random::keyed(&[seed]));
        for n in 0..36 {
            let corner = Vec2::new(500.0 + 110.0 * (n / 6) as f32, 200.0 + 110.0 * (n % 6) as f32);
            let corner = corner + 15.0 * random.direction();
            let size = Vec2::from_array([(); 2].map(|()| random.between(10.0, 60.0)));
            game.paint(corner.into(), (corner + size).into(), Ground::Cliff);
        }
        let mut army = game.block(("Walker", Blue), (150.0, 350.0), (18, 18), 14.0);
        army.extend(game.block(("Truck", Blue), (50.0, 350.0), (3, 8), 25.0));
        game.order_all(&army, Move { to: Vec2::new(850.0, 500.0) });
        game.come_to_rest(4000);
        assert!(army.iter().all(|&it| game.refusals(it).is_empty()), "seed {seed}");
        assert!(army.iter().all(|&it| game.distance(it, (850.0, 500.0)) < 350.0), "seed {seed}");
    }
}

#[test]
fn a_pile_that_is_shut_in_sleeps() {
    let mut game = game("");
    game.paint((0.0, 0.0), (2000.0, 2000.0), Ground::Cliff);
    game.paint((500.0, 500.0), (510.0, 510.0), Ground::Clear);
    game.block(("Walker", Blue), (505.0, 505.0), (20, 20), 0.0);
    game.come_to_rest(3000);
}

#[test]
fn a_pile_still_sets_off_mines_and_takes_crates() {
    let ini = child("Soft", "Walker", "SquishCollide", "")
        + &child("Cash", "Token", "MoneyCrateCollide", "MoneyProvided = 7")
        + &child("Mine", "Token", "MinefieldBehavior", "");
    let mut game = game(&ini);
    game.block(("Soft", Blue), (500.0, 500.0), (20, 20), 0.0);
    let mine = game.spawn("Mine", Red, (500.0, 500.0));
    game.spawn("Cash", Nobody, (500.0, 500.0));
    game.run(1);
    assert_eq!((game.exists(mine), game.money(Blue)), (false, 7));
}

#[test]
fn a_pile_is_the_same_in_any_order_of_rows() {
    let ini = child("Conscript", "Soldier", "SquishCollide", "");
    let hashes = [None, Some(1), Some(2)].map(|chaos| {
        let mut game = Game::of(load(&ini), Settings::default().chaos(chaos));
        for side in [Blue, Red] {
            game.block(("Conscript", side), (500.0, 500.0), (20, 20), 0.1);
        }
        game.run(12);
        assert!(game.sim.count::<Fired>() >= 600, "{}", game.sim.count::<Fired>());
        game.sim.hash()
    });
    assert_eq!(hashes, [hashes[0]; 3]);
}

#[test]
fn neighbours_do_not_wake_each_other_for_ever() {
    for count in [100, 200, 300] {
        let mut game = game("");
        game.block(("Truck", Blue), (1000.0, 1000.0), (count, 1), 0.0);
        game.come_to_rest(6000);
    }
}
