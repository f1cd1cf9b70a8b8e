//! Classes that fire by themselves, or change how the object's weapons are used.

use crate::projectiles::launcher;
use crate::support::*;
use crate::weapons::armed;

/// A blue object of a class, with a red witness 20 away.
fn beside(class: &str, keys: &str) -> (Game, [ObjectId; 2]) {
    let mut game = Game::new(&child("Subject", "Dummy", class, keys));
    let pair = [("Subject", Blue, 100.0), ("Walker", Red, 120.0)]
        .map(|(template, side, x)| game.spawn(template, side, (x, 100.0)));
    (game, pair)
}

#[test]
fn a_field_fires_whenever_it_is_ready() {
    let (mut game, [_, witness]) = beside("FireWeaponUpdate", "Weapon = Burst; InitialDelay = 100");
    game.run(40);
    assert_eq!(game.ticks_of::<Damaged>(witness), [3, 18, 33]);
}

#[test]
fn a_leak_answers_hard_hits_and_goes_on_once_it_is_really_damaged() {
    let keys = "StartsActive = Yes; DamageAmount = 10; ReactionWeaponPristine = Burst
                ContinuousWeaponReallyDamaged = Burst";
    let (mut game, [tank, witness]) = beside("FireWeaponWhenDamagedBehavior", keys);
    for amount in [5.0, 10.0, 30.0, 30.0] {
        game.hit(tank, amount, damage::EXPLOSION);
        game.run(20);
    }
    assert_eq!(game.ticks_of::<Damaged>(witness), [20, 60, 75]);
}

#[test]
fn a_contact_weapon_fires_at_a_toucher_only_with_its_status() {
    for (keys, hurts) in [("", true), ("RequiredStatus = AFLAME", false)] {
        let keys = format!("CollideWeapon = Pistol; {keys}");
        let (mut game, [_, walker]) = beside("FireWeaponCollide", &keys);
        game.order(walker, Move { to: Vec2::new(50.0, 100.0) });
        game.run(40);
        assert_eq!(game.wounds(walker).len() > 1, hurts);
    }
}

#[test]
fn point_defense_shoots_down_a_missile() {
    let keys = "WeaponTemplate = Pistol; PrimaryTargetTypes = SMALL_MISSILE; ScanRange = 120";
    let mut game = Game::new(
        &(launcher("Rocket", "") + &child("Shield", "Dummy", "PointDefenseLaserUpdate", keys)),
    );
    let [_, shield] = game.face_off("Gunner", "Shield", 200.0);
    game.run(60);
    assert_eq!((game.health(shield), game.ticks_of::<Fired>(shield).len()), (100.0, 1));
}

#[test]
fn flares_fool_a_missile_once_they_are_bought() {
    let keys = "TriggeredBy = Kit; EvasionRate = 100%; FlareTemplateName = Token; VolleySize = 3
                NumberOfVolleys = 2; DelayBetweenVolleys = 300";
    let ini = launcher("Rocket", "") + &child("Jet", "Dummy", "CountermeasuresBehavior", keys);
    for (bought, health, flares) in [(false, 60.0, 0), (true, 100.0, 6)] {
        let mut game = Game::new(&ini);
        let [_, jet] = game.face_off("Gunner", "Jet", 200.0);
        if bought {
            game.grant(jet, "Kit");
        }
        game.run(60);
        assert_eq!((game.health(jet), game.all("Token").len()), (health, flares));
    }
}

const TWO_GUNS: &str = "
    ChildObject TwoGuns Emplacement
      WeaponSet
        Weapon = PRIMARY Gun
        Weapon = SECONDARY Pistol
      End
    End
";

#[test]
fn a_locked_weapon_is_used_until_it_is_switched() {
    let ini = armed("PrimaryDamage = 1\nDelayBetweenShots = 1000", "")
        + TWO_GUNS
        + &child("Locked", "TwoGuns", "LockWeaponCreate", "SlotToLock = PRIMARY");
    let mut game = Game::new(&ini);
    let [locked, target] = game.face_off("Locked", "Dummy", 80.0);
    game.run(40);
    game.order(locked, SwitchWeapon { slot: Some(2) });
    game.order(locked, SwitchWeapon { slot: Some(1) });
    game.run(40);
    assert_eq!(game.wounds(target), [1.0, 1.0, 10.0, 10.0]);
    assert_eq!(game.ticks_of::<Refused>(locked), [40]);
}

#[test]
fn an_idle_neighbour_assists_with_a_few_shots() {
    let gun = "PrimaryDamage = 1\nDelayBetweenShots = 90000\nRequestAssistRange = 50";
    let keys = "AssistingWeaponSlot = SECONDARY; AssistingClipSize = 2";
    let ini =
        armed(gun, "") + TWO_GUNS + &child("Battery", "TwoGuns", "AssistedTargetingUpdate", keys);
    let mut game = Game::new(&ini);
    game.face_off("Battery", "Dummy", 140.0);
    let others = [140.0, 160.0].map(|x| game.spawn("Battery", Blue, (x, 100.0)));
    game.run(120);
    assert_eq!(others.map(|id| game.ticks_of::<Fired>(id)), [vec![0, 30], vec![]]);
}

#[test]
fn spraying_leaves_a_field_that_lasts_by_how_long_it_went_on() {
    let keys = "OCL = Spill; MinShotsToCreateOCL = 3; OCLLifetimePerSecond = 2000";
    let ini = child("Sprayer", "Soldier", "FireOCLAfterWeaponCooldownUpdate", keys)
        + &child("Puddle", "Token", "LifetimeUpdate", "")
        + "ObjectCreationList Spill\nCreateObject\nObjectNames = Puddle\nEnd\nEnd";
    for (ticks, lasts) in [(45, 0), (75, 150)] {
        let mut game = Game::new(&ini);
        let [sprayer, target] = game.face_off("Sprayer", "Dummy", 50.0);
        game.run(ticks);
        game.sim.remove(target).unwrap();
        game.order(sprayer, Stop);
        game.run(2);
        assert_eq!(game.run_until(200, |game| game.all("Puddle").is_empty()), lasts);
    }
}

#[test]
fn a_frenzy_gives_allies_a_bonus_for_a_while() {
    let keys = "BonusConditionType = FRENZY_ONE; BonusDuration = 1000; BonusDelay = 90000
                BonusRange = 50; RequiredAffectKindOf = INFANTRY";
    let mut game = Game::new(&child("Drum", "Token", "WeaponBonusUpdate", keys));
    let [_, near, far] = [("Drum", 100.0), ("Soldier", 140.0), ("Soldier", 160.0)]
        .map(|(template, x)| game.spawn(template, Blue, (x, 100.0)));
    game.run(1);
    assert!(!game.sim.stats(far).has(bonus::FRENZY_ONE));
    assert_eq!(game.run_until(40, |game| !game.sim.stats(near).has(bonus::FRENZY_ONE)), 30);
}

#[test]
fn splash_that_spares_the_similar_spares_reskins() {
    let mut game = Game::new(
        &(child("Vent", "Dummy", "FireWeaponUpdate", "Weapon = Fumes")
            + "ObjectReskin RustyVent Vent
               End
               Weapon Fumes
                 PrimaryDamage = 10
                 PrimaryDamageRadius = 50
                 RadiusDamageAffects = ALLIES NOT_SIMILAR
                 DelayBetweenShots = 1000
               End"),
    );
    let all = [("Vent", 100.0), ("RustyVent", 120.0), ("Dummy", 140.0)]
        .map(|(template, x)| game.spawn(template, Blue, (x, 100.0)));
    game.run(5);
    assert_eq!(all.map(|id| game.health(id)), [100.0, 100.0, 80.0]);
}

#[test]
fn a_burning_contact_weapon_fires_every_tick_at_all_who_stand_in_it() {
    let mut game = Game::new(
        &(child("Bush", "Dummy", "FlammableUpdate", "AflameDuration = 200")
            + &child(
                "Briar",
                "Bush",
                "FireWeaponCollide",
                "CollideWeapon = Pistol; RequiredStatus = AFLAME",
            )),
    );
    let briar = game.spawn("Briar", Blue, (100.0, 100.0));
    let others = [(Blue, 92.0), (Red, 108.0), (Red, 112.0)]
        .map(|(side, x)| game.spawn("Dummy", side, (x, 100.0)));
    assert_eq!(game.updates_at_rest(), 0);
    game.hit(briar, 20.0, damage::FLAME);
    game.run(20);
    let [ally, enemy, clear] = others.map(|id| gaps(&game.ticks_of::<Damaged>(id)));
    assert!(ally.len() >= 4 && ally.iter().all(|&gap| gap == 1), "{ally:?}");
    assert_eq!((enemy, clear), (ally, vec![]));
}
