//! Every order is carried out, or fails with a reason.

use phalanx_core::Ground;

use super::game;
use crate::support::*;

impl Game {
    /// Runs until an order has failed, and gives the reason.
    #[track_caller]
    fn failure(&mut self, unit: ObjectId, limit: u32) -> String {
        self.run_until(limit, |game| !game.refusals(unit).is_empty());
        self.run(100);
        assert!(!self.has(unit, status::BUSY) && !self.has(unit, status::MOVING));
        let [reason] = &self.refusals(unit)[..] else { panic!("it failed more than once") };
        reason.clone()
    }
}

#[test]
fn an_attack_across_a_river_is_made_from_the_bank_or_fails() {
    for (x, is_hit) in [(560.0, true), (800.0, false)] {
        let mut game = game("");
        game.paint((500.0, 0.0), (540.0, 2000.0), Ground::Water);
        let squad = game.block(("Soldier", Blue), (300.0, 450.0), (5, 5), 15.0);
        let target = game.spawn("Giant", Red, (x, 500.0));
        game.order_all(&squad, Attack { target });
        game.run(600);
        for unit in squad {
            assert_eq!(game.ticks_of::<Fired>(unit).is_empty(), !is_hit);
            assert_eq!(game.refusals(unit), [refusal::UNREACHABLE][..usize::from(!is_hit)]);
        }
    }
}

#[test]
fn an_attacker_does_not_pace_the_bank_after_a_target_that_moves() {
    let mut game = game("");
    game.paint((500.0, 0.0), (700.0, 2000.0), Ground::Water);
    let soldier = game.spawn("Soldier", Blue, (400.0, 100.0));
    let target = game.spawn("Walker", Red, (750.0, 100.0));
    game.order(target, Move { to: Vec2::new(750.0, 1900.0) });
    game.order(soldier, Attack { target });
    assert_eq!(game.failure(soldier, 1200), refusal::UNREACHABLE);
}

#[test]
fn an_attack_on_what_stands_far_out_on_a_cliff_fails() {
    let mut game = game("");
    game.paint((500.0, 300.0), (900.0, 700.0), Ground::Cliff);
    let soldier = game.spawn("Soldier", Blue, (400.0, 500.0));
    let target = game.spawn("Dummy", Red, (650.0, 500.0));
    game.order(soldier, Attack { target });
    assert_eq!(game.failure(soldier, 600), refusal::UNREACHABLE);
}

#[test]
fn a_tower_waits_only_for_a_target_that_comes_nearer() {
    let ini = "ChildObject Tower Emplacement\n WeaponSet\n Weapon = PRIMARY Pistol\n End\n End";
    let mut game = game(ini);
    let [tower, target] = game.face_off("Tower", "Walker", 400.0);
    assert_eq!(game.failure(tower, 120), refusal::OUT_OF_RANGE);
    game.order(tower, Attack { target });
    game.order(target, Move { to: Vec2::new(150.0, 100.0) });
    game.run_until(320, |game| game.health(target) < 100.0);
}

#[test]
fn an_attack_on_what_is_ringed_by_its_friends_fails() {
    let mut game = game("");
    let ring = game.block(("Giant", Red), (480.0, 480.0), (5, 5), 11.0);
    let brawler = game.spawn("Brawler", Blue, (400.0, 500.0));
    game.order(brawler, Attack { target: ring[12] });
    assert_eq!(game.failure(brawler, 600), refusal::WAY_BLOCKED);
}

#[test]
fn a_chase_ends_at_the_leash_and_the_march_goes_on() {
    for flight in [(500.0, 1900.0), (1500.0, 1900.0), (0.0, 900.0)] {
        let mut game = game("");
        let brawler = game.spawn("Brawler", Blue, (500.0, 500.0));
        let bait = game.spawn("Giant", Red, (500.0, 540.0));
        game.order(bait, Move { to: flight.into() });
        game.order(brawler, AttackMove { to: Vec2::new(900.0, 500.0) });
        let mut strayed = 0.0f32;
        for _ in 0..700 {
            game.run(1);
            strayed = strayed.max(game.place(brawler).y - 500.0);
        }
        assert!((50.0..1.8 * 60.0 + 10.0).contains(&strayed), "it strayed {strayed}");
        assert!(game.distance(brawler, (900.0, 500.0)) < 2.0);
    }
}

#[test]
fn an_enemy_that_is_near_but_a_long_way_round_makes_nobody_pace() {
    for guards in [false, true] {
        let mut game = game("");
        game.paint((0.0, 510.0), (1500.0, 540.0), Ground::Water);
        let brawler = game.spawn("Brawler", Blue, (800.0, 500.0));
        game.spawn("Giant", Red, (800.0, 550.0));
        let to = Vec2::new(if guards { 800.0 } else { 600.0 }, 500.0);
        match guards {
            true => game.order(brawler, Guard { at: to }),
            false => game.order(brawler, AttackMove { to }),
        }
        game.run(50);
        game.come_to_rest(3000);
        assert!(game.place(brawler).distance(to) < 2.0);
    }
}

#[test]
fn cornered_artillery_goes_round_and_gives_up_only_if_it_is_shut_in() {
    for is_shut in [false, true] {
        let mut game = game("");
        game.paint((300.0, 300.0), (700.0, 700.0), Ground::Cliff);
        game.paint((if is_shut { 430.0 } else { 300.0 }, 470.0), (500.0, 530.0), Ground::Clear);
        let mortar = game.spawn("Mortar", Blue, (490.0, 500.0));
        let target = game.spawn("Giant", Red, (450.0, 500.0));
        game.order(mortar, Attack { target });
        if is_shut {
            assert_eq!(game.failure(mortar, 20), refusal::TARGET_TOO_CLOSE);
        } else {
            game.run_until(250, |game| !game.wounds(target).is_empty());
        }
    }
}

#[test]
fn a_move_that_is_cut_off_says_so_once() {
    let mut game = game("");
    game.paint((500.0, 0.0), (540.0, 2000.0), Ground::Water);
    let soldier = game.spawn("Soldier", Blue, (450.0, 500.0));
    game.order(soldier, Move { to: Vec2::new(700.0, 500.0) });
    game.run(300);
    assert_eq!((game.ticks_of::<Stranded>(soldier).len(), game.refusals(soldier).len()), (1, 0));
}

#[test]
fn a_unit_that_gets_nowhere_gives_up() {
    let ini = "Locomotor Stumps\n Surfaces = GROUND\n End
               ChildObject Statue Walker\n Locomotor = SET_NORMAL Stumps\n End";
    let mut game = game(ini);
    let statue = game.spawn("Statue", Blue, (500.0, 500.0));
    game.order(statue, Move { to: Vec2::new(700.0, 500.0) });
    assert_eq!(game.failure(statue, 1400), refusal::WAY_BLOCKED);
}
