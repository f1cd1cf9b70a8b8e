//! Weapons, turrets and bonuses.

use crate::support::*;

/// Defines `Gun` with a range of 200 and these keys, and a `Gunner` that has it and `more`.
pub(crate) fn armed(keys: &str, more: &str) -> String {
    format!(
        "Weapon Gun
           AttackRange = 200
           {keys}
         End
         ChildObject Gunner Emplacement
           WeaponSet
             Weapon = PRIMARY Gun
           End
           {more}
         End
        "
    )
}

/// The ticks between the first shots of a `Gun` with these keys.
fn pace(keys: &str) -> Vec<u32> {
    let mut game = Game::new(&armed(&format!("PrimaryDamage = 1\n{keys}"), ""));
    let [gunner, _] = game.face_off("Gunner", "House", 100.0);
    game.run(120);
    gaps(&game.ticks_of::<Fired>(gunner)).into_iter().take(5).collect()
}

#[test]
fn clips_wind_ups_and_runs_of_shots_set_the_pace() {
    let clip = "DelayBetweenShots = 100\nClipSize = 3\nClipReloadTime = 1000";
    assert_eq!(pace(clip), [3, 3, 30, 3, 3]);
    assert_eq!(pace(&format!("{clip}\nAutoReloadsClip = No")), [3, 3]);
    assert_eq!(pace(&format!("{clip}\nPreAttackDelay = 200")), [9, 9, 36, 9, 9]);
    let per_clip = format!("{clip}\nPreAttackDelay = 200\nPreAttackType = PER_CLIP");
    assert_eq!(pace(&per_clip), [3, 3, 36, 3, 3]);
    let spin_up = "DelayBetweenShots = 400
                   ContinuousFireOne = 1
                   ContinuousFireTwo = 3
                   WeaponBonus = CONTINUOUS_FIRE_MEAN RATE_OF_FIRE 200%
                   WeaponBonus = CONTINUOUS_FIRE_FAST RATE_OF_FIRE 300%";
    assert_eq!(pace(spin_up), [12, 12, 6, 6, 4]);
}

#[test]
fn range_is_from_edge_to_edge_less_a_quarter_cell() {
    for (far, fires) in [(57.0, false), (58.0, true), (207.0, true), (208.0, false)] {
        let mut game = Game::new(&armed("PrimaryDamage = 1\nMinimumAttackRange = 50", ""));
        let [_, target] = game.face_off("Gunner", "Dummy", far);
        game.run(5);
        assert_eq!(game.health(target) < 100.0, fires, "at {far}");
    }
}

#[test]
fn a_contact_weapon_is_carried_to_its_target() {
    for target in ["Walker", "Truck", "House"] {
        let mut game = Game::new(
            "Weapon Vest
               PrimaryDamage = 50
               PrimaryDamageRadius = 20
               AttackRange = 1
               RadiusDamageAffects = SUICIDE ENEMIES
             End
             ChildObject Zealot Walker
               WeaponSet
                 Weapon = PRIMARY Vest
               End
             End",
        );
        let [zealot, target] = game.face_off("Zealot", target, 80.0);
        game.run_until(100, |game| !game.exists(zealot));
        assert_eq!(game.wounds(target), [50.0]);
    }
}

#[test]
fn splash_has_two_rings_and_spares_whom_it_does_not_affect() {
    let keys = "PrimaryDamage = 40
                PrimaryDamageRadius = 20
                SecondaryDamage = 10
                SecondaryDamageRadius = 50
                RadiusDamageAffects = ENEMIES
                DelayBetweenShots = 9000";
    let mut game = Game::new(&armed(keys, ""));
    game.face_off("Gunner", "Dummy", 150.0);
    let around = [(Red, 20.0), (Red, 50.0), (Red, 60.0), (Blue, -20.0), (Nobody, -10.0)]
        .map(|(side, aside)| game.spawn("Dummy", side, (250.0, 100.0 + aside)));
    game.run(5);
    assert_eq!(around.map(|id| game.health(id)), [60.0, 90.0, 100.0, 100.0, 100.0]);
}

#[test]
fn a_turret_takes_time_to_turn() {
    let slow = "Behavior = AIUpdateInterface AI\nTurret\nTurretTurnRate = 90\nEnd\nEnd";
    let mut game = Game::new(&armed("PrimaryDamage = 1", slow));
    let [gunner, _] = game.face_off("Gunner", "Dummy", -80.0);
    game.run(70);
    assert_eq!(game.ticks_of::<Fired>(gunner)[0], 59);
}

#[test]
fn a_hull_that_cannot_turn_keeps_to_the_arc_that_its_weapon_gives() {
    let arc = "AcceptableAimDelta = 30";
    for (keys, far, fires) in [(arc, 80.0, true), (arc, -80.0, false), ("", -80.0, true)] {
        let fixed = "Behavior = AIUpdateInterface AI\nEnd";
        let mut game = Game::new(&armed(&format!("PrimaryDamage = 1\n{keys}"), fixed));
        let [_, target] = game.face_off("Gunner", "Dummy", far);
        game.run(10);
        assert_eq!(game.health(target) < 100.0, fires);
    }
}

#[test]
fn an_idle_unit_takes_the_nearest_enemy_in_range() {
    let mut game = Game::new("");
    game.spawn("Soldier", Blue, (100.0, 100.0));
    let others = [(Nobody, 130.0), (Blue, 145.0), (Red, 160.0), (Red, 180.0)]
        .map(|(side, x)| game.spawn("Dummy", side, (x, 100.0)));
    game.run(10);
    assert_eq!(others.map(|id| game.health(id)), [100.0, 100.0, 90.0, 100.0]);
}

#[test]
fn upgrades_switch_the_weapon_set_and_add_a_bonus() {
    let sets = "WeaponSet
                  Conditions = PLAYER_UPGRADE
                  Weapon = PRIMARY Pistol
                End
                Behavior = WeaponBonusUpgrade Sights
                  TriggeredBy = Kit
                End
                Behavior = WeaponSetUpgrade Swap
                  TriggeredBy = Doctrine
                End";
    let keys = "PrimaryDamage = 2
                DelayBetweenShots = 1000
                WeaponBonus = PLAYER_UPGRADE DAMAGE 150%";
    let mut game = Game::new(&armed(keys, sets));
    let [gunner, target] = game.face_off("Gunner", "Dummy", 80.0);
    for upgrade in ["Kit", "Doctrine"] {
        game.run(20);
        game.grant(gunner, upgrade);
    }
    game.run(2);
    assert_eq!(game.wounds(target), [2.0, 3.0, 10.0]);
}

#[test]
fn a_horde_needs_enough_members_and_rubs_off() {
    let mut game = Game::new(
        "ChildObject Mob Dummy
           Behavior = HordeUpdate Horde
             Radius = 10
             Count = 3
           End
         End",
    );
    let row = [100.0, 115.0, 130.0, 300.0].map(|x| game.spawn("Mob", Blue, (x, 100.0)));
    game.run(65);
    assert_eq!(row.map(|id| game.sim.stats(id).has(bonus::HORDE)), [true, true, true, false]);
}

#[test]
fn status_damage_marks_a_target_for_faster_fire() {
    let keys = "PrimaryDamage = 3000
                DamageType = STATUS
                DamageStatusType = FAERIE_FIRE
                ClipSize = 1
                AutoReloadsClip = No";
    let mut game = Game::new(&armed(keys, ""));
    let [_, target] = game.face_off("Gunner", "House", 80.0);
    game.run(5);
    let soldier = game.spawn("Soldier", Blue, (100.0, 120.0));
    game.order(soldier, Attack { target });
    game.run(150);
    assert_eq!(gaps(&game.ticks_of::<Fired>(soldier)), [20, 20, 20, 20, 20, 30]);
    assert_eq!(game.health(target), 930.0);
}

#[test]
fn enough_hits_in_time_set_off_the_historic_bonus() {
    for (time, expected) in [(1000, [1.0, 1.0, 1.0, 10.0, 1.0]), (600, [1.0; 5])] {
        let keys = format!(
            "PrimaryDamage = 1
             DelayBetweenShots = 400
             HistoricBonusWeapon = Burst
             HistoricBonusCount = 3
             HistoricBonusRadius = 10
             HistoricBonusTime = {time}"
        );
        let mut game = Game::new(&armed(&keys, ""));
        let [_, target] = game.face_off("Gunner", "Dummy", 80.0);
        game.run(60);
        assert_eq!(game.wounds(target)[..5], expected);
    }
}

#[test]
fn a_gun_unpacks_before_it_fires_and_packs_before_it_moves() {
    let keys = "UnpackTime = 1000; PackTime = 500";
    let mut game = Game::new(&child("Howitzer", "Soldier", "DeployStyleAIUpdate", keys));
    let [gun, _] = game.face_off("Howitzer", "Dummy", 80.0);
    game.run(45);
    assert_eq!(game.ticks_of::<Fired>(gun), [31]);
    game.order(gun, Move { to: Vec2::new(100.0, 300.0) });
    let waited = game.run_until(30, |game| game.position(gun).y > 100.0);
    assert!((16..=19).contains(&waited), "it waited {waited} ticks");
}

#[test]
fn a_gun_on_guard_unpacks_at_its_post_and_stays_so_after_a_fight() {
    let keys = "UnpackTime = 1000; PackTime = 500";
    let mut game = Game::new(&child("Howitzer", "Soldier", "DeployStyleAIUpdate", keys));
    let gun = game.spawn("Howitzer", Blue, (100.0, 100.0));
    game.order(gun, Guard { at: Vec2::new(120.0, 100.0) });
    let took = game.run_until(60, |game| game.has(gun, status::DEPLOYED));
    assert!(took >= 49, "it took {took} ticks");
    let target = game.spawn("Dummy", Red, (200.0, 100.0));
    game.hit(target, 90.0, damage::FLAME);
    for _ in 0..40 {
        game.run(1);
        assert!(game.has(gun, status::DEPLOYED));
    }
    assert!(!game.exists(target));
}

#[test]
fn a_stowed_turret_aims_after_unpacking_and_is_centered_before_packing() {
    let mut game = Game::new(
        "ChildObject Howitzer Soldier
           Behavior = DeployStyleAIUpdate AI
             UnpackTime = 1000
             PackTime = 500
             TurretsFunctionOnlyWhenDeployed = Yes
             TurretsMustCenterBeforePacking = Yes
             Turret
               TurretTurnRate = 90
             End
           End
         End",
    );
    let gun = game.spawn("Howitzer", Blue, (100.0, 100.0));
    let target = game.spawn("Dummy", Red, (100.0, 180.0));
    game.order(gun, Attack { target });
    let took = game.run_until(70, |game| game.health(target) < 100.0);
    assert!((56..=64).contains(&took), "it took {took} ticks");
    game.order(gun, Move { to: Vec2::new(300.0, 100.0) });
    let waited = game.run_until(60, |game| game.position(gun).x > 100.0);
    assert!((44..=50).contains(&waited), "it waited {waited} ticks");
}

#[test]
fn blank_names_and_negative_durations_do_not_stop_content_from_loading() {
    let content = load(&armed("ProjectileObject =\n LaserName =\n PreAttackDelay = -1", ""));
    let told = content.diagnostics().to_string();
    assert_eq!((told.matches("warning:").count(), told.contains("error")), (2, false), "{told}");
}
