//! Fighting without orders, and the orders that say how: holding, patrolling, escorting and firing.

use crate::support::*;

const INI: &str = "
    Weapon Sniper
      PrimaryDamage = 1
      AttackRange = 220
      DelayBetweenShots = 500
    End
    Weapon Rockets
      PrimaryDamage = 5
      PrimaryDamageRadius = 20
      AttackRange = 100
      DelayBetweenShots = 100
      ClipSize = 3
      ClipReloadTime = 1000
    End
    ChildObject Marksman Walker
      VisionRange = 300
      WeaponSet
        Weapon = PRIMARY Sniper
      End
    End
    ChildObject Hero Soldier
      KindOf = +CANNOT_RETALIATE
    End
    ChildObject Grenadier Walker
      WeaponSet
        Weapon = PRIMARY Pistol
        Weapon = SECONDARY Rockets
        AutoChooseSources = SECONDARY NONE
      End
    End
    ChildObject Mortar Walker
      WeaponSet
        Weapon = PRIMARY Rockets
      End
    End
    ChildObject Tank Truck
      TransportSlotCount = 1
      WeaponSet
        Weapon = PRIMARY Pistol
      End
      Behavior = AIUpdateInterface AI
        AutoAcquireEnemiesWhenIdle = Yes
        MoodAttackCheckRate = 100
        Turret
          TurretTurnRate = 900
          ControlledWeaponSlots = PRIMARY
        End
      End
    End";

#[test]
fn a_turret_fires_on_the_move_and_the_hull_keeps_its_pace() {
    let trip = |template: &str, side: Side| {
        let mut game = Game::new(INI);
        let unit = game.spawn(template, Blue, (100.0, 100.0));
        let bystander = game.spawn("House", side, (400.0, 400.0));
        let target = game.spawn("Dummy", side, (400.0, 150.0));
        game.order(unit, Move { to: Vec2::new(700.0, 100.0) });
        let ticks = game.run_until(700, |game| game.distance(unit, (700.0, 100.0)) < 2.0);
        assert!(game.wounds(bystander).is_empty());
        (ticks, !game.wounds(target).is_empty())
    };
    assert_eq!(trip("Tank", Red), (trip("Tank", Nobody).0, true));
    assert!(!trip("Soldier", Red).1);
}

#[test]
fn a_turret_fires_on_the_way_into_a_container_too() {
    let mut game = Game::new(&(child("Garage", "House", "HealContain", "ContainMax = 1") + INI));
    let tank = game.spawn("Tank", Blue, (100.0, 100.0));
    let target = game.spawn("Garage", Blue, (700.0, 100.0));
    let enemy = game.spawn("Dummy", Red, (400.0, 150.0));
    game.order(tank, Enter { target });
    game.run(200);
    assert!(game.wounds(enemy).len() >= 3 && game.refusals(tank).is_empty());
}

#[test]
fn a_hit_draws_an_answer_from_idle_friends_who_then_walk_back() {
    let mut game = Game::new(INI);
    let victim = game.spawn("House", Blue, (500.0, 500.0));
    let posts = [("Soldier", 440.0), ("Soldier", 560.0), ("Hero", 470.0), ("Soldier", 900.0)];
    let [friend, holder, hero, distant] = posts.map(|(name, y)| game.spawn(name, Blue, (460.0, y)));
    game.order(holder, Hold);
    game.run(5);
    let attacker = game.spawn("Marksman", Red, (720.0, 500.0));
    game.order(attacker, Attack { target: victim });
    game.run_until(600, |game| !game.is_alive(attacker));
    assert_eq!(game.ticks_of::<Fired>(friend).len(), 10);
    for (unit, (_, y)) in [holder, hero, distant].into_iter().zip(&posts[1..]) {
        assert_eq!(game.distance(unit, (460.0, *y)), 0.0);
    }
    game.run_until(300, |game| game.distance(friend, (460.0, 440.0)) < 5.0);
}

#[test]
fn no_chase_goes_beyond_the_leash() {
    for is_marching in [false, true] {
        let mut game = Game::new(INI);
        let soldier = game.spawn("Soldier", Blue, (300.0, 300.0));
        let bait = game.spawn("Walker", Red, (300.0, 430.0));
        game.run(2);
        if is_marching {
            game.order(soldier, AttackMove { to: Vec2::new(600.0, 300.0) });
        } else {
            game.send(soldier, Hit::new(1.0, damage::EXPLOSION).by(Some(bait), game.team(Red)));
        }
        game.order(bait, Move { to: Vec2::new(300.0, 1900.0) });
        let mut farthest = 0.0_f32;
        for _ in 0..900 {
            game.run(1);
            farthest = farthest.max(game.position(soldier).y - 300.0);
        }
        assert!((100.0..1.8 * 150.0 + 20.0).contains(&farthest), "{farthest}");
        assert!(game.distance(soldier, (if is_marching { 600.0 } else { 300.0 }, 300.0)) < 5.0);
    }
}

#[test]
fn a_patrol_goes_to_and_fro_and_fights_on_its_way() {
    let mut game = Game::new(INI);
    let soldier = game.spawn("Soldier", Blue, (100.0, 100.0));
    let enemy = game.spawn("Walker", Red, (250.0, 220.0));
    game.order(soldier, Patrol { to: Vec2::new(300.0, 100.0) });
    for x in [300.0, 100.0, 300.0] {
        game.run_until(700, |game| game.distance(soldier, (x, 100.0)) < 10.0);
    }
    assert!(!game.is_alive(enemy));
}

#[test]
fn an_escort_keeps_up_and_ends_with_its_ward() {
    let mut game = Game::new(INI);
    let [escort, target] =
        [("Tank", 100.0), ("Walker", 150.0)].map(|(name, x)| game.spawn(name, Blue, (x, 100.0)));
    let enemy = game.spawn("Walker", Red, (700.0, 200.0));
    game.order(escort, Escort { target });
    game.order(target, Move { to: Vec2::new(700.0, 100.0) });
    game.run(1000);
    assert!(game.distance(escort, (700.0, 100.0)) < 60.0 && !game.is_alive(enemy));
    game.kill(target);
    game.run_until(60, |game| !game.has(escort, status::BUSY));
}

#[test]
fn an_attack_on_the_ground_goes_on_until_another_order() {
    let mut game = Game::new(INI);
    let mortar = game.spawn("Mortar", Blue, (100.0, 100.0));
    let house = game.spawn("House", Nobody, (330.0, 100.0));
    game.order(mortar, AttackGround { at: Vec2::new(300.0, 100.0) });
    game.run_until(300, |game| game.wounds(house).len() == 9);
    game.order(mortar, Stop);
    game.run(90);
    assert_eq!(game.wounds(house).len(), 9);
}

#[test]
fn a_weapon_that_is_never_chosen_is_fired_for_a_clip_or_switched_to_for_good() {
    let rockets = |order: &dyn Fn(&mut Game, ObjectId, ObjectId)| {
        let mut game = Game::new(INI);
        let unit = game.spawn("Grenadier", Blue, (100.0, 100.0));
        let target = game.spawn("House", Red, (200.0, 100.0));
        order(&mut game, unit, target);
        game.run(100);
        (
            game.told::<Fired>(unit, "weapon").iter().filter(|it| *it == "Rockets").count(),
            game.refusals(unit),
        )
    };
    let fire = |slot, shots| {
        rockets(&|game, unit, id| {
            game.order(unit, FireWeapon { slot, target: Target::Object(id), shots })
        })
    };
    assert_eq!([fire(1, None), fire(1, Some(2))], [(3, vec![]), (2, vec![])]);
    assert_eq!(fire(2, None), (0, vec![refusal::EMPTY_WEAPON_SLOT.to_owned()]));
    let switched = rockets(&|game, unit, target| {
        game.order(unit, Attack { target });
        game.order(unit, SwitchWeapon { slot: Some(1) });
    });
    assert_eq!(switched, (9, vec![]));
}

#[test]
fn an_attack_ends_when_its_target_changes_sides() {
    let mut game = Game::new(INI);
    let [soldier, target] = game.face_off("Soldier", "House", 80.0);
    game.run(40);
    game.sim.change_team(target, game.team(Blue)).unwrap();
    game.run(90);
    assert!(game.wounds(target).len() == 2 && !game.has(soldier, status::BUSY));
}

#[test]
fn a_unit_on_hold_is_not_shoved_by_a_column() {
    let mut game = Game::new(INI);
    let holder = game.spawn("Truck", Blue, (300.0, 300.0));
    game.order(holder, Hold);
    let column = [200.0, 220.0, 240.0, 260.0].map(|x| game.spawn("Walker", Blue, (x, 300.0)));
    column.into_iter().for_each(|id| game.order(id, Move { to: Vec2::new(500.0, 300.0) }));
    game.run_until(900, |game| column.iter().all(|&id| game.position(id).x > 400.0));
    assert_eq!(game.distance(holder, (300.0, 300.0)), 0.0);
}

#[test]
fn an_attack_that_is_over_does_not_fail_when_the_two_become_allies() {
    let mut game = Game::new(INI);
    let gunner = game.spawn("Grenadier", Blue, (300.0, 300.0));
    let target = Target::Object(game.spawn("House", Red, (380.0, 300.0)));
    game.order(gunner, FireWeapon { slot: 1, target, shots: Some(1) });
    game.run(30);
    let peace = phalanx_core::SetAlliance { player: "red".into(), alliance: 1 };
    game.sim.order(Command::new([], peace)).unwrap();
    game.run(2);
    assert_eq!(game.refusals(gunner).len(), 0);
}
