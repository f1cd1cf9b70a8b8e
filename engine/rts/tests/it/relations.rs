//! Alliances that change, and shared vision.

use crate::support::*;

#[test]
fn peace_ends_a_fight_and_war_starts_it_again() {
    let mut game = Game::new("");
    let [_, target] = game.face_off("Soldier", "Walker", 50.0);
    game.run(40);
    game.sim.set_alliance(game.team(Red), 1).unwrap();
    let health = game.health(target);
    game.run(100);
    assert!(health < 100.0 && game.health(target) == health);

    game.sim.set_alliance(game.team(Red), 5).unwrap();
    game.run_until(40, |game| game.health(target) < health);
    assert!(game.sim.set_alliance(Team::NEUTRAL, 1).is_err());
}

#[test]
fn vision_is_shared_one_way_until_that_ends() {
    let mut game = Game::new("");
    Fog::switch_on(&mut game.sim).unwrap();
    let [blue, red] = [Blue, Red].map(|side| game.team(side));
    let own = game.spawn("Walker", Blue, (100.0, 100.0));
    let far = game.spawn("Walker", Red, (900.0, 900.0));
    let sights = |game: &mut Game| {
        game.run(15);
        let view = game.sim.view();
        [(blue, far), (red, own)].map(|(team, id)| view.sees(team, &view.object(id).unwrap()))
    };
    assert_eq!(sights(&mut game), [false, false]);
    game.sim.share_vision(red, blue, true).unwrap();
    assert_eq!(sights(&mut game), [true, false]);
    game.sim.share_vision(red, blue, false).unwrap();
    assert_eq!(sights(&mut game), [false, false]);
    game.sim.set_alliance(red, 1).unwrap();
    assert_eq!(sights(&mut game), [true, true]);
}

#[test]
fn a_gate_opens_to_a_new_ally() {
    let mut game = Game::new("ChildObject Gate House\n OpenTo = ALLIES\n End");
    let map = Map::of(&mut game.sim).unwrap();
    let is_gap = |at: Vec2| (at.y - 200.0).abs() < 10.0;
    let cliff = |at| (!is_gap(at)).then_some(phalanx_core::Ground::Cliff);
    map.paint(Vec2::new(190.0, 0.0), Vec2::new(210.0, 2000.0), cliff);
    game.spawn("Gate", Red, (200.0, 200.0));
    let walker = game.spawn("Walker", Blue, (100.0, 200.0));
    game.order(walker, Move { to: Vec2::new(300.0, 200.0) });
    game.run(200);
    assert!(game.position(walker).x < 190.0);
    game.sim.set_alliance(game.team(Red), 1).unwrap();
    game.run_until(300, |game| game.distance(walker, (300.0, 200.0)) < 6.0);
}

#[test]
fn an_attack_ends_when_its_target_comes_over_but_an_ally_can_be_attacked() {
    let mut game = Game::new("");
    let [soldier, target] = game.face_off("Soldier", "House", 80.0);
    game.run(40);
    game.sim.change_team(target, game.team(Blue)).unwrap();
    game.run(100);
    assert_eq!(game.wounds(target).len(), 2);
    assert_eq!(game.told::<Refused>(soldier, "code"), ["TARGET_NOT_ENEMY"]);

    game.order(soldier, Attack { target });
    game.run(70);
    assert_eq!(game.wounds(target).len(), 5);
}
