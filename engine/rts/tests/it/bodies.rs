//! Bodies, armor and healing.

use crate::support::*;

#[test]
fn armor_scales_a_hit_by_its_type() {
    let mut game = Game::new(
        "Armor Plate
           Armor = DEFAULT 50%
           Armor = FLAME 200%
         End
         ChildObject Knight Dummy
           ArmorSet
             Armor = Plate
           End
         End",
    );
    let knight = game.spawn("Knight", Blue, (100.0, 100.0));
    for damage_type in [damage::SMALL_ARMS, damage::FLAME, damage::UNRESISTABLE] {
        game.hit(knight, 10.0, damage_type);
    }
    game.run(1);
    assert_eq!(game.wounds(knight), [5.0, 20.0, 10.0]);
    assert_eq!(game.health(knight), 65.0);
}

fn with_body(class: &str, more: &str) -> (Game, ObjectId) {
    let mut game = Game::new(&format!(
        "ChildObject Subject Dummy
           Body = {class} Body
             MaxHealth = 100
             {more}
           End
         End"
    ));
    let subject = game.spawn("Subject", Blue, (100.0, 100.0));
    (game, subject)
}

#[test]
fn active_and_structure_bodies_show_their_damage_and_die_at_zero() {
    for class in ["ActiveBody", "StructureBody"] {
        let (mut game, subject) = with_body(class, "InitialHealth = 80");
        for shown in [condition::DAMAGED, condition::REALLYDAMAGED] {
            assert!(!game.has(subject, shown));
            game.hit(subject, 30.0, damage::EXPLOSION);
            assert!(game.has(subject, shown));
        }
        game.hit(subject, 20.0, damage::EXPLOSION);
        assert!(!game.exists(subject));
    }
}

#[test]
fn only_a_highlander_dies_of_unresistable_damage() {
    for (class, survives) in [("ImmortalBody", true), ("HighlanderBody", false)] {
        let (mut game, subject) = with_body(class, "");
        game.hit(subject, 5000.0, damage::EXPLOSION);
        assert_eq!(game.health(subject), 1.0);
        game.hit(subject, 5000.0, damage::UNRESISTABLE);
        assert_eq!(game.is_alive(subject), survives);
    }
}

#[test]
fn an_inactive_body_can_only_be_killed() {
    let mut game = Game::new("Object Rock\n Body = InactiveBody Body\n End\n End");
    let rock = game.spawn("Rock", Blue, (100.0, 100.0));
    game.hit(rock, 5000.0, damage::EXPLOSION);
    assert!(game.is_alive(rock));
    game.kill(rock);
    assert!(!game.exists(rock));
}

#[test]
fn an_undead_body_starts_one_slow_death_and_no_other_die_module() {
    let mut game = Game::new(
        "ChildObject Ghoul Dummy
           Body = UndeadBody Body
             MaxHealth = 100
             SecondLifeMaxHealth = 40
           End
           Behavior = DestroyDie Gone
           End
           Behavior = SlowDeathBehavior Fall
             DestructionDelay = 1000
             OCL = INITIAL LeaveToken
           End
         End",
    );
    let ghoul = game.spawn("Ghoul", Blue, (100.0, 100.0));
    game.hit(ghoul, 500.0, damage::EXPLOSION);
    assert!(game.is_alive(ghoul));
    assert_eq!((game.health(ghoul), game.all("Token").len()), (40.0, 1));
    assert_eq!(game.run_until(40, |game| !game.exists(ghoul)), 31);
}

#[test]
fn subdual_disables_until_it_wears_off() {
    let keys = "SubdualDamageCap = 150\nSubdualDamageHealRate = 100\nSubdualDamageHealAmount = 20";
    let (mut game, subject) = with_body("ActiveBody", keys);
    game.hit(subject, 900.0, damage::SUBDUAL_VEHICLE);
    assert_eq!(game.health(subject), 100.0);
    assert_eq!(game.run_until(20, |game| !game.has(subject, status::DISABLED)), 10);
}

#[test]
fn killing_the_pilot_leaves_a_neutral_hulk() {
    let mut game = Game::new("");
    let truck = game.spawn("Truck", Blue, (100.0, 100.0));
    game.hit(truck, 1.0, damage::KILL_PILOT);
    assert_eq!((game.health(truck), *game.get::<Team>(truck)), (100.0, Team::NEUTRAL));
    assert!(game.has(truck, status::DISABLED));
}

#[test]
fn the_invulnerable_take_only_unresistable_damage_until_it_wears_off() {
    let (mut game, object) = with_body("ActiveBody", "");
    for lasts in [Ticks(20), Ticks(5)] {
        let shield = SetTimedFlag { object, flag: TimedFlag::Status(status::INVULNERABLE), lasts };
        game.sim.defer(Ticks(0), shield).unwrap();
    }
    game.hit(object, 30.0, damage::EXPLOSION);
    game.hit(object, 1.0, damage::UNRESISTABLE);
    assert_eq!(game.health(object), 99.0);
    assert_eq!(game.run_until(30, |game| !game.has(object, status::INVULNERABLE)), 21);
}

#[test]
fn upgrades_add_health_and_change_armor() {
    let mut game = Game::new(
        "Armor Plate
           Armor = DEFAULT 50%
         End
         ChildObject Knight Dummy
           ArmorSet
           End
           ArmorSet
             Conditions = PLAYER_UPGRADE
             Armor = Plate
           End
           Behavior = ArmorUpgrade Plating
             TriggeredBy = Kit
           End
           Behavior = MaxHealthUpgrade Hull
             TriggeredBy = Kit
             AddMaxHealth = 100
             ChangeType = PRESERVE_RATIO
           End
         End",
    );
    let knight = game.spawn("Knight", Blue, (100.0, 100.0));
    game.hit(knight, 50.0, damage::FLAME);
    game.grant(knight, "Kit");
    game.hit(knight, 50.0, damage::FLAME);
    assert_eq!(*game.get::<Health>(knight), Health { current: 75.0, max: 200.0 });
}

#[test]
fn healing_waits_after_a_hit_and_auras_do_not_stack() {
    let mut game = Game::new(
        "ChildObject Troll Dummy
           Behavior = AutoHealBehavior Heal
             StartsActive = Yes
             HealingAmount = 10
             HealingDelay = 500
             StartHealingDelay = 1000
           End
         End
         ChildObject Medic Dummy
           Behavior = AutoHealBehavior Heal
             StartsActive = Yes
             HealingAmount = 1
             HealingDelay = 1000
             Radius = 50
           End
         End",
    );
    let troll = game.spawn("Troll", Blue, (900.0, 100.0));
    let [patient, ..] = ["Dummy", "Medic", "Medic"].map(|it| game.spawn(it, Blue, (100.0, 100.0)));
    game.hit(troll, 25.0, damage::FLAME);
    game.hit(patient, 25.0, damage::FLAME);
    game.run(90);
    assert_eq!(game.ticks_of::<Healed>(troll), [30, 45, 60]);
    assert_eq!(game.health(patient), 78.0);
}

#[test]
fn a_base_regenerates_from_three_seconds_after_the_last_hit() {
    let mut game = Game::new(&child("Fort", "House", "BaseRegenerateUpdate", ""));
    let fort = game.spawn("Fort", Blue, (100.0, 100.0));
    game.hit(fort, 100.0, damage::FLAME);
    game.run(120);
    assert_eq!(game.ticks_of::<Healed>(fort)[..2], [90, 93]);
    assert_eq!(game.health(fort).round(), 903.0);
}

#[test]
fn propaganda_heals_and_inspires_allied_units_while_it_stands() {
    let keys = "Radius = 100; DelayBetweenUpdates = 1000; HealPercentEachSecond = 5%
                UpgradeRequired = Doctrine";
    let mut game = Game::new(&child("Tower", "House", "PropagandaTowerBehavior", keys));
    let tower = game.spawn("Tower", Blue, (100.0, 100.0));
    let [near, far] = [180.0, 220.0].map(|x| game.spawn("Soldier", Blue, (x, 100.0)));
    game.hit(near, 50.0, damage::FLAME);
    game.run(60);
    assert_eq!(game.health(near).round(), 60.0);
    assert_eq!([near, far].map(|id| game.sim.stats(id).has(bonus::ENTHUSIASTIC)), [true, false]);
    game.grant(tower, "Doctrine");
    game.run_until(30, |game| game.sim.stats(near).has(bonus::SUBLIMINAL));
    game.kill(tower);
    game.run_until(32, |game| !game.sim.stats(near).has(bonus::ENTHUSIASTIC));
}
