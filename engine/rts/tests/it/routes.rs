//! The pathfinder under load: separate trips, shared searches, gates and walls.

use std::sync::Arc;

use phalanx_core::{Ground, Random};
use phalanx_jobs::Pool;

use crate::paths::game;
use crate::support::*;

/// Walls of a serpentine, each open at one end, with 2,000 by 2,000 units of map around them.
fn serpentine(game: &mut Game) {
    for wall in 1..20 {
        let (x, y) = (100.0 * wall as f32, if wall % 2 == 0 { 0.0 } else { 100.0 });
        game.paint((x - 20.0, y), (x, y + 1900.0), Ground::Cliff);
    }
}

/// Walkers that each have a goal of their own, far off.
fn scatter(game: &mut Game, count: usize) -> Vec<(ObjectId, Vec2)> {
    let mut random = Random::keyed(&[3]);
    let mut place = |lanes: u64, first: f32| {
        let lane = first + random.below(lanes) as f32;
        (100.0 * lane + random.between(5.0, 75.0), random.between(150.0, 1850.0))
    };
    let trip = |_| {
        let (unit, to) = (game.spawn("Walker", Blue, place(8, 0.0)), place(8, 12.0).into());
        game.order(unit, Move { to });
        (unit, to)
    };
    (0..count).map(trip).collect()
}

#[test]
fn a_backlog_is_reported_and_worked_off_alike_on_any_threads_and_through_a_save() {
    let mut game = game("");
    serpentine(&mut game);
    let trips = scatter(&mut game, 2000);
    game.run(2);
    let report = path_report(&game.sim);
    assert!(
        report.waiting > 500 && report.requests + u64::from(report.waiting) >= 2000,
        "{report:?}"
    );

    let settings = Settings::default().executor(Arc::new(Pool::new(3).unwrap()));
    let mut copy = Game::of(Arc::clone(game.sim.content()), settings);
    assert!(copy.sim.load(&game.sim.save().unwrap()).unwrap().is_exact());
    prepare_paths(&copy.sim);
    game.run(20);
    copy.run(20);
    assert_eq!(copy.sim.hash(), game.sim.hash());

    let report = path_report(&game.sim);
    assert!(report.most_waiting > 500 && (2..=10).contains(&report.longest_wait), "{report:?}");
    let going = trips.iter().filter(|&&(unit, _)| game.get::<Motion>(unit).speed() > 0.0);
    assert!(going.count() > 1950);
}

#[test]
fn an_army_shares_its_searches() {
    let mut game = game("");
    game.paint((1000.0, 0.0), (1020.0, 1500.0), Ground::Cliff);
    let at = |n: u32| (100.0 + 15.0 * (n % 30) as f32, 100.0 + 15.0 * (n / 30) as f32);
    let army: Vec<_> = (0..900).map(|n| game.spawn("Walker", Blue, at(n))).collect();
    game.sim.order(Command::new(army.clone(), Move { to: Vec2::new(1600.0, 400.0) })).unwrap();
    game.run(8);
    let report = path_report(&game.sim);
    assert!(report.requests >= 900 && report.searches < 90, "{report:?}");
    assert!(army.iter().all(|&unit| game.get::<Motion>(unit).speed() > 0.0));
}

#[test]
fn a_chase_keeps_its_way_while_the_victim_is_far_off() {
    let mut game = game("");
    game.paint((1000.0, 0.0), (1020.0, 1500.0), Ground::Cliff);
    let hunter = game.spawn("Soldier", Blue, (500.0, 200.0));
    let victim = game.spawn("Walker", Red, (1500.0, 200.0));
    game.order(victim, Move { to: Vec2::new(1500.0, 500.0) });
    game.order(hunter, Attack { target: victim });
    game.run_until(3000, |game| !game.wounds(victim).is_empty());
    assert!(path_report(&game.sim).searches < 8, "{:?}", path_report(&game.sim));
}

/// A ridge across the whole map, whose only gap is filled by a gate.
fn gated() -> (Game, ObjectId) {
    let mut game = game("");
    game.paint((490.0, 0.0), (510.0, 2000.0), Ground::Cliff);
    game.paint((490.0, 470.0), (510.0, 530.0), Ground::Clear);
    let gate = game.spawn("Gate", Blue, (500.0, 500.0));
    (game, gate)
}

#[test]
fn a_gate_admits_its_owners_alliance_and_changes_sides_with_its_owner() {
    let (mut game, gate) = gated();
    let alliance = game.sim.teams().get(game.team(Blue)).alliance();
    let green = game.sim.add_team("green", alliance).unwrap();
    let units = [(Blue, 300.0), (Blue, 330.0), (Red, 700.0), (Nobody, 730.0)]
        .map(|(side, y)| game.spawn("Walker", side, (400.0, y)));
    game.sim.change_team(units[1], green).unwrap();
    for unit in units {
        game.order(unit, Move { to: game.place(unit).with_x(600.0) });
    }
    game.run(600);
    assert_eq!(units.map(|unit| game.place(unit).x > 590.0), [true, true, false, false]);

    let (teams, walker) = ([Blue, Red].map(|side| game.team(side)), game.id("Walker"));
    let world = game.sim.view();
    let (template, from, to) =
        (world.content().template(walker).unwrap(), Vec2::ZERO, Vec2::X * 900.0);
    assert_eq!(teams.map(|team| can_reach_for(world, template, team, from, to)), [true, false]);
    assert!(!can_reach(world, template, from, to));

    game.sim.change_team(gate, game.team(Red)).unwrap();
    game.order(units[0], Move { to: Vec2::new(400.0, 300.0) });
    game.run(600);
    assert_eq!(units.map(|unit| game.place(unit).x > 500.0), [true, true, true, false]);
}

#[test]
fn attackers_break_a_gate_that_is_far_from_their_straight_line() {
    let (mut game, gate) = gated();
    let soldier = game.spawn("Soldier", Red, (400.0, 1200.0));
    game.order(soldier, AttackMove { to: Vec2::new(600.0, 1200.0) });
    game.run_until(1000, |game| !game.wounds(gate).is_empty());
    game.kill(gate);
    game.run_until(1200, |game| game.distance(soldier, (600.0, 1200.0)) < 10.0);
}

#[test]
fn those_who_are_shut_out_stop_on_their_own_side() {
    for is_moat in [false, true] {
        let mut game = game("");
        if is_moat {
            game.paint((800.0, 800.0), (1200.0, 1200.0), Ground::Water);
            game.paint((850.0, 850.0), (1150.0, 1150.0), Ground::Clear);
        }
        let sides = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        for side in sides.into_iter().filter(|_| !is_moat) {
            let wall = Spawn::new(game.id("Rampart"), (1000.0 + side * 198.0).extend(0.0));
            game.sim.spawn(wall.team(game.team(Red)).facing(side)).unwrap();
        }
        let units = sides.map(|side| game.spawn("Walker", Blue, (1000.0 + side * 400.0).into()));
        units.iter().for_each(|&unit| game.order(unit, Move { to: Vec2::new(1010.0, 1020.0) }));
        game.run(250);
        for (unit, side) in units.into_iter().zip(sides) {
            assert!(game.get::<Motion>(unit).is_stranded());
            assert!(
                game.place(unit).distance(1000.0 + side * 205.0) < 40.0,
                "{}",
                game.place(unit)
            );
        }
    }
}

#[test]
fn no_unit_is_caught_on_a_corner() {
    let (mut game, mut random) = (game(""), Random::keyed(&[5]));
    for _ in 0..2500 {
        let (x, y) = (10.0 * random.below(200) as f32, 10.0 * random.below(200) as f32);
        game.paint((x, y), (x + 10.0, y + 10.0 * (1 + random.below(2)) as f32), Ground::Cliff);
    }
    let walker = game.id("Walker");
    let mut places = Vec::new();
    while places.len() < 200 {
        let (world, at) = (game.sim.view(), [(); 2].map(|()| random.between(0.0, 2000.0)).into());
        let template = world.content().template(walker).unwrap();
        let is_good = nearest_open(world, template, at) == Some(at)
            && can_reach(world, template, at, Vec2::splat(1000.0));
        places.extend(is_good.then_some(at));
    }
    let mut trips: Vec<_> = (places.as_chunks().0.iter())
        .map(|&[from, to]| (game.spawn("Walker", Blue, from.into()), to, from.distance(to)))
        .collect();
    trips.iter().for_each(|&(unit, to, _)| game.order(unit, Move { to }));
    for tick in (0..).step_by(10) {
        trips.retain(|&(unit, to, _)| game.place(unit).distance(to) > 15.0);
        // A walker covers 1 in a tick.
        let late = trips.iter().find(|&&(_, _, far)| tick as f32 > 1.2 * far + 100.0);
        assert!(late.is_none(), "{late:?} is at {:?}", late.map(|it| game.place(it.0)));
        if trips.is_empty() {
            break;
        }
        game.run(10);
    }
}
