//! The classes that only Generals needs.

use phalanx_core::{Sight, Veterancy};

use crate::support::*;

fn game() -> Game {
    Game::new(include_str!("../menagerie/generals.ini"))
}

fn choose(game: &mut Game, staff: ObjectId, option: u8) {
    game.order(staff, CastOption { power: game.id("Plans"), target: Target::Caster, option });
}

#[test]
fn a_battle_plan_acts_once_unpacked_and_a_change_paralyses() {
    let mut game = game();
    let staff = game.spawn("Staff", Blue, (100.0, 100.0));
    let [soldier, truck] = ["Soldier", "Truck"].map(|name| game.spawn(name, Blue, (300.0, 100.0)));
    let holds = |game: &Game, id| game.sim.stats(id).has(bonus::BATTLEPLAN_HOLDTHELINE);
    choose(&mut game, staff, 2);
    assert!(game.run_until(30, |game| holds(game, soldier)) >= 15);
    let recruit = game.spawn("Soldier", Blue, (400.0, 100.0));
    game.run_until(10, |game| holds(game, recruit));
    assert!(!holds(&game, truck) && !game.has(soldier, status::DISABLED));
    game.hit(soldier, 20.0, damage::EXPLOSION);
    game.hit(soldier, 20.0, damage::UNRESISTABLE);
    assert_eq!((game.health(soldier), game.health(staff)), (70.0, 2000.0));

    choose(&mut game, staff, 1);
    game.run(3);
    assert!(!holds(&game, soldier) && game.has(soldier, status::DISABLED));
    assert_eq!(game.health(staff), 1000.0);
    let bombards = |game: &Game| game.sim.stats(soldier).has(bonus::BATTLEPLAN_BOMBARDMENT);
    assert!(game.run_until(40, bombards) >= 25);
    game.kill(staff);
    game.run(10);
    assert!(!bombards(&game) && !game.has(soldier, status::DISABLED));
}

#[test]
fn a_plan_needs_its_option() {
    let mut game = game();
    let staff = game.spawn("Staff", Blue, (100.0, 100.0));
    game.cast(staff, "Plans", Target::Caster);
    game.run(1);
    assert_eq!(game.refusals(staff), [refusal::POWER_NEEDS_OPTION]);
}

#[test]
fn an_assault_transport_sends_its_riders_out_heals_them_and_calls_them_back() {
    let mut game = game();
    let [crawler, target] = game.face_off("Crawler", "House", 130.0);
    let aboard = |game: &Game| riders(&game.sim, crawler).len();
    game.run_until(60, |game| !game.wounds(target).is_empty() && aboard(game) == 0);
    let hurt = game.all("Rifleman")[0];
    game.hit(hurt, 60.0, damage::EXPLOSION);
    game.run_until(150, |game| aboard(game) == 1);
    game.run_until(90, |game| aboard(game) == 0);
    assert_eq!(game.health(hurt), 100.0);
    game.kill(target);
    game.run_until(200, |game| aboard(game) == 2);
}

/// Sends a saboteur into one of Red's structures, and waits until he is used up.
fn sabotage(template: &str) -> (Game, ObjectId) {
    let mut game = game();
    game.fund(Red, 50);
    let agent = game.spawn("Saboteur", Blue, (100.0, 100.0));
    let target = game.spawn(template, Red, (150.0, 100.0));
    game.order(agent, Enter { target });
    game.run_until(60, |game| !game.exists(agent));
    game.run(2);
    (game, target)
}

#[test]
fn a_saboteur_does_to_each_structure_what_suits_it() {
    for template in ["Barracks", "Exchange"] {
        let (mut game, target) = sabotage(template);
        assert!(game.run_until(62, |game| !game.has(target, status::DISABLED)) > 50);
    }
    let moneys = |(game, _): (Game, _)| [Blue, Red].map(|side| game.money(side));
    assert_eq!([moneys(sabotage("Depot")), moneys(sabotage("Landing"))], [[50, 0], [30, 20]]);
    for template in ["Staff", "Silo"] {
        let (mut game, target) = sabotage(template);
        game.cast(target, "Intelligence", Target::Caster);
        game.run(1);
        assert_eq!(game.refusals(target), [refusal::POWER_NOT_READY]);
    }
    let (game, target) = sabotage("Sham");
    assert!(!game.is_alive(target));
}

#[test]
fn a_sabotaged_plant_leaves_its_owner_without_power_for_a_while() {
    let (mut game, _) = sabotage("Generator");
    assert!(game.run_until(62, |game| power_of(&game.sim, game.team(Red)).supply == 5) > 50);
}

#[test]
fn a_saboteur_is_refused_what_he_cannot_harm() {
    let mut game = game();
    let agent = game.spawn("Saboteur", Blue, (100.0, 100.0));
    for (template, side, y) in [("House", Red, 100.0), ("Barracks", Blue, 200.0)] {
        let target = game.spawn(template, side, (150.0, y));
        game.order(agent, Enter { target });
        game.run(1);
    }
    assert_eq!(game.refusals(agent).len(), 2);
}

#[test]
fn a_hijacker_outlives_a_vehicle_whose_pilot_can_get_out() {
    for (vehicle, survives) in [("Jeep", true), ("Truck", false)] {
        let mut game = game();
        let thief = game.spawn("Hijacker", Blue, (100.0, 100.0));
        let target = game.spawn(vehicle, Red, (140.0, 100.0));
        game.order(thief, Enter { target });
        game.run_until(60, |game| *game.get::<Team>(target) == game.team(Blue));
        game.order(target, Move { to: Vec2::new(300.0, 100.0) });
        game.run(120);
        game.kill(target);
        game.run(5);
        assert_eq!(game.is_alive(thief), survives);
        assert!(
            !survives
                || (game.distance(thief, (300.0, 100.0)) < 5.0
                    && !game.has(thief, status::CONTAINED))
        );
    }
}

#[test]
fn only_a_computers_pilots_and_wounded_help_themselves() {
    for is_computer in [false, true] {
        let mut game = game();
        let blue = game.team(Blue);
        set_computer(&mut game.sim, blue, is_computer);
        game.spawn("Pilot", Blue, (100.0, 100.0));
        let jeep = game.spawn("Jeep", Blue, (150.0, 100.0));
        let patient = game.spawn("Patient", Blue, (500.0, 100.0));
        game.spawn("Clinic", Blue, (560.0, 100.0));
        game.hit(patient, 60.0, damage::EXPLOSION);
        game.run(120);
        assert_eq!(game.health(patient) == 100.0, is_computer);
        assert_eq!(*game.get::<Veterancy>(jeep) != Veterancy::default(), is_computer);
    }
}

#[test]
fn spies_and_pings_lift_the_fog_for_their_time() {
    let mut game = game();
    let staff = game.spawn("Staff", Blue, (100.0, 100.0));
    game.spawn("Walker", Red, (1500.0, 1500.0));
    game.spawn("Ping", Blue, (1000.0, 500.0));
    Fog::switch_on(&mut game.sim).unwrap();
    game.cast(staff, "Intelligence", Target::Caster);
    let seen = [10, 35, 75].map(|ticks| {
        game.run(ticks);
        [(1550.0, 1500.0), (1250.0, 500.0)].map(|at| game.sight(Blue, at) == Sight::Visible)
    });
    assert_eq!(seen, [[true, false], [true, true], [false, false]]);
}

#[test]
fn a_tower_falls_away_from_its_killer() {
    let mut game = game();
    let tower = game.spawn("Steeple", Red, (500.0, 500.0));
    let [killer, behind] = [420.0, 560.0].map(|x| game.spawn("Dummy", Blue, (x, 500.0)));
    game.send(tower, Hit::kill().by(Some(killer), game.team(Blue)));
    game.run_until(150, |game| game.has(tower, condition::POST_COLLAPSE));
    game.run(2);
    assert!(game.wounds(killer).is_empty() && !game.wounds(behind).is_empty());
}

#[test]
fn a_crippled_warehouse_closes_until_it_has_healed() {
    let mut game = game();
    let warehouse = game.spawn("Warehouse", Nobody, (100.0, 100.0));
    game.hit(warehouse, 950.0, damage::EXPLOSION);
    game.run(25);
    assert!(game.has(warehouse, status::CLOSED) && game.health(warehouse) == 50.0);
    game.run(50);
    assert!(!game.has(warehouse, status::CLOSED) && game.health(warehouse) == 1000.0);
}

#[test]
fn a_smart_bomb_that_is_dropped_short_lands_on_its_mark() {
    let mut game = game();
    let base = game.spawn("Airbase", Blue, (100.0, 500.0));
    game.cast(base, "Raid", Target::Point(Vec2::new(600.0, 500.0)));
    game.run_until(300, |game| !game.all("Token").is_empty());
    assert!(game.distance(game.only("Token"), (600.0, 500.0)) < 15.0);
}

#[test]
fn an_upgrade_sets_statuses() {
    let mut game = game();
    let conscript = game.spawn("Conscript", Blue, (100.0, 100.0));
    game.grant(conscript, "Kit");
    game.run(2);
    let target = game.spawn("Dummy", Red, (150.0, 100.0));
    game.run(60);
    assert!(game.has(conscript, status::NO_ATTACK) && game.wounds(target).is_empty());
}

#[test]
fn what_forbids_players_commands_still_obeys_a_script() {
    let mut game = game();
    let (unit, to) = (game.spawn("Mercenary", Blue, (100.0, 100.0)), Vec2::new(150.0, 100.0));
    game.click(unit, Move { to });
    game.run(10);
    assert_eq!(game.refusals(unit), [refusal::NOT_FOR_PLAYERS]);
    game.order(unit, Move { to });
    game.run_until(70, |game| game.distance(unit, to.into()) < 2.0);
}
