//! Whom a unit picks, and what the map does to a fight.

use phalanx_core::Ground;

use crate::paths::game;
use crate::support::*;

#[test]
fn priorities_go_by_the_attackers_kind_unless_it_has_its_own() {
    let ini = "
        GameData
          TargetPriority = INFANTRY STRUCTURE VEHICLE
        End
        ChildObject Tank Soldier
          KindOf = VEHICLE
        End
        ChildObject Strafer Gunship
          Behavior = AIUpdateInterface AI
            AutoAcquireEnemiesWhenIdle = Yes
            TargetPriority = INFANTRY
          End
        End";
    for (attacker, first) in [("Tank", 0), ("Soldier", 1), ("Gunship", 1), ("Strafer", 0)] {
        let mut game = game(ini);
        game.spawn(attacker, Blue, (500.0, 500.0));
        let prey = [("Walker", 540.0), ("Truck", 580.0), ("House", 460.0)];
        let prey = prey.map(|(template, x)| game.spawn(template, Red, (x, 500.0)));
        game.run(70);
        let is_hurt = prey.map(|each| !game.wounds(each).is_empty());
        assert_eq!(is_hurt, [0, 1, 2].map(|index| index == first), "{attacker}");
    }
}

#[test]
fn a_wall_hides_a_target_only_from_those_that_need_to_see_it() {
    let ini = "ChildObject Railing Rampart\n FenceWidth = 4\nEnd";
    let cases = [
        ("Soldier", "Rampart", true),
        ("Marksman", "Rampart", false),
        ("Marksman", "Railing", true),
    ];
    for (attacker, wall, fires) in cases {
        let mut game = game(ini);
        let attacker = game.spawn(attacker, Blue, (460.0, 500.0));
        game.spawn(wall, Nobody, (500.0, 500.0));
        game.spawn("Walker", Red, (540.0, 500.0));
        game.run(30);
        assert_eq!(!game.ticks_of::<Fired>(attacker).is_empty(), fires);
    }
}

#[test]
fn an_attacker_walks_until_it_sees_its_target() {
    let mut game = game("");
    let marksman = game.spawn("Marksman", Blue, (460.0, 500.0));
    let house = game.spawn("House", Nobody, (500.0, 500.0));
    let target = game.spawn("Dummy", Red, (540.0, 500.0));
    game.order(marksman, Attack { target });
    game.run_until(90, |game| game.health(target) < 100.0);
    assert!((game.place(marksman).y - 500.0).abs() > 20.0);
    game.order(marksman, Attack { target: house });
    game.run_until(40, |game| game.health(house) < 1000.0);
}

#[test]
fn a_ridge_hides_a_target() {
    for (height, fires) in [(8.0, true), (15.0, false)] {
        let mut game = game("");
        let ridge = Map::of(&mut game.sim).unwrap();
        ridge.shape(Vec2::new(490.0, 0.0), Vec2::new(510.0, 1000.0), |_| height);
        let marksman = game.spawn("Marksman", Blue, (460.0, 500.0));
        game.spawn("Walker", Red, (540.0, 500.0));
        game.run(30);
        assert_eq!(!game.ticks_of::<Fired>(marksman).is_empty(), fires);
    }
}

#[test]
fn a_short_weapon_reaches_a_round_building() {
    let ini = "
        Weapon Fist
          PrimaryDamage = 10
          AttackRange = 3
        End
        ChildObject Boxer Walker
          WeaponSet
            Weapon = PRIMARY Fist
          End
        End";
    for from in [(300.0, 500.0), (420.0, 410.0), (530.0, 600.0)] {
        let mut game = game(ini);
        let (boxer, target) =
            (game.spawn("Boxer", Blue, from), game.spawn("House", Red, (501.0, 499.0)));
        game.order(boxer, Attack { target });
        game.run_until(220, |game| game.health(target) < 1000.0);
    }
}

#[test]
fn an_advance_ignores_an_enemy_that_it_can_neither_shoot_nor_reach() {
    let mut game = game("");
    game.paint((0.0, 510.0), (2000.0, 630.0), Ground::Water);
    let soldier = game.spawn("Soldier", Blue, (300.0, 500.0));
    game.spawn("Walker", Red, (400.0, 640.0));
    game.order(soldier, AttackMove { to: Vec2::new(600.0, 500.0) });
    game.run_until(305, |game| game.place(soldier).x > 598.0);
}

#[test]
fn an_idle_unit_that_attacks_buildings_takes_the_nearest_enemy() {
    let mut game = game(
        "ChildObject Wrecker Soldier
           Behavior = AIUpdateInterface AI
             AutoAcquireEnemiesWhenIdle = Yes ATTACK_BUILDINGS
           End
         End",
    );
    game.spawn("Wrecker", Blue, (500.0, 500.0));
    let prey = [("House", 450.0), ("Walker", 580.0)].map(|(it, x)| game.spawn(it, Red, (x, 500.0)));
    game.run(70);
    assert_eq!(prey.map(|each| game.wounds(each).is_empty()), [false, true]);
}

#[test]
fn a_vehicle_that_cannot_turn_on_the_spot_drives_only_until_it_is_aimed() {
    let ini = "
        Locomotor Castors
          Surfaces = GROUND
          Appearance = FOUR_WHEELS
          Speed = 30
          MinSpeed = 15
          MinTurnSpeed = 15
          TurnRate = 180
        End
        ChildObject Buggy Soldier
          Locomotor = SET_NORMAL Castors
        End";
    for (x, moves) in [(580.0, false), (420.0, true)] {
        let mut game = game(ini);
        let buggy = game.spawn("Buggy", Blue, (500.0, 500.0));
        let target = game.spawn("Dummy", Red, (x, 500.0));
        game.order(buggy, Attack { target });
        game.run(150);
        assert!(game.health(target) < 100.0 && game.distance(buggy, (x, 500.0)) > 50.0);
        assert_eq!(game.distance(buggy, (500.0, 500.0)) > 1.0, moves);
    }
}
