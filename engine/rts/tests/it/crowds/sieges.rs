//! Attackers that are walled out.

use super::game;
use crate::support::*;

/// Rings of wall round (500, 500), the innermost with so many pieces along a side.
fn fort(game: &mut Game, side: Side, pieces: i32, rings: i32) -> Vec<ObjectId> {
    let (inner, outer) = (pieces / 2, pieces / 2 + rings - 1);
    let all = (-outer..=outer).flat_map(|x| (-outer..=outer).map(move |y| IVec2::new(x, y)));
    let places = all.filter(|it| it.abs().max_element() >= inner);
    places.map(|it| game.spawn("Wall", side, (it.as_vec2() * 40.0 + 500.0).into())).collect()
}

#[test]
fn an_attack_breaks_through_on_its_own_side_and_goes_on_to_its_target() {
    for (template, count, rings) in [("Brawler", 1, 1), ("Brawler", 7, 3), ("Soldier", 4, 2)] {
        let mut game = game("");
        let walls = fort(&mut game, Red, 9, rings);
        let walls: Vec<_> = walls.into_iter().map(|it| (it, game.place(it))).collect();
        let target = game.spawn("Dummy", Red, (510.0, 500.0));
        let squad = game.block((template, Blue), (100.0, 480.0), (count, count), 15.0);
        game.order_all(&squad, Attack { target });
        game.run_until(2000, |game| !game.is_alive(target));
        let fallen: Vec<_> = walls.iter().filter(|it| !game.is_alive(it.0)).collect();
        assert!(fallen.iter().all(|it| it.1.x < 350.0), "{template}");
        assert!(fallen.len() <= 3 * rings as usize, "{} have fallen", fallen.len());
        assert!(squad.iter().all(|&it| game.refusals(it).is_empty()), "{template}");
    }
}

#[test]
fn a_march_breaks_through_and_leaves_the_rest_of_the_wall() {
    let mut game = game("");
    let walls = fort(&mut game, Red, 11, 2);
    let brawler = game.spawn("Brawler", Blue, (100.0, 500.0));
    game.order(brawler, AttackMove { to: Vec2::splat(500.0) });
    game.sim.order(Command::new([brawler], Move { to: Vec2::splat(400.0) }).queued(true)).unwrap();
    game.run_until(1300, |game| game.distance(brawler, (500.0, 500.0)) < 2.0);
    assert_eq!(walls.iter().filter(|&&it| !game.is_alive(it)).count(), 2);
}

#[test]
fn a_wall_that_is_no_enemys_is_not_attacked() {
    for side in [Blue, Nobody] {
        let mut game = game("");
        let walls = fort(&mut game, side, 5, 1);
        let target = game.spawn("Dummy", Red, (500.0, 500.0));
        let brawler = game.spawn("Brawler", Blue, (300.0, 500.0));
        game.order(brawler, Attack { target });
        game.run(200);
        assert_eq!(game.refusals(brawler), [refusal::UNREACHABLE]);
        assert!(walls.iter().all(|&it| game.wounds(it).is_empty()));
    }
}

#[test]
fn a_march_through_a_small_fort_takes_the_keep_and_no_more_wall() {
    let fast = "ChildObject Dasher Brawler\n Locomotor = SET_NORMAL Rockets\nEnd";
    for template in ["Brawler", "Soldier", "Dasher"] {
        let mut game = game(fast);
        let walls = fort(&mut game, Red, 5, 1);
        let keep = game.spawn("Wall", Red, (500.0, 500.0));
        let unit = game.spawn(template, Blue, (100.0, 500.0));
        game.order(unit, AttackMove { to: Vec2::splat(500.0) });
        game.run_until(3000, |game| !game.is_alive(keep));
        game.run(300);
        assert_eq!(
            walls.iter().filter(|&&it| !game.wounds(it).is_empty()).count(),
            1,
            "{template}"
        );
    }
}

#[test]
fn an_attack_goes_round_a_lake_to_the_only_shore_that_is_in_range() {
    let mut game = game("");
    game.paint((250.0, 200.0), (690.0, 800.0), phalanx_core::Ground::Water);
    game.paint((490.0, 490.0), (510.0, 510.0), phalanx_core::Ground::Clear);
    let target = game.spawn("Dummy", Red, (500.0, 500.0));
    let mortar = game.spawn("Mortar", Blue, (100.0, 500.0));
    game.order(mortar, Attack { target });
    game.run_until(1500, |game| !game.wounds(target).is_empty());
}
