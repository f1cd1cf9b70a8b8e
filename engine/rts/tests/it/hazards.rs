//! Fire, poison, pulses and their like.

use crate::support::*;

const BURNS: &str = "AflameDuration = 1600; AflameDamageAmount = 4; AflameDamageDelay = 500";

#[test]
fn flames_light_it_only_if_they_add_up_in_time() {
    for (pause, wounds) in [(60, &[15.0, 15.0, 4.0, 4.0, 4.0][..]), (61, &[15.0, 15.0])] {
        let mut game = Game::new(&child("Hay", "Dummy", "FlammableUpdate", BURNS));
        let hay = game.spawn("Hay", Blue, (100.0, 100.0));
        for wait in [pause, 90] {
            game.hit(hay, 15.0, damage::FLAME);
            game.run(wait);
        }
        assert_eq!(game.wounds(hay), wounds);
        assert!(!game.has(hay, status::AFLAME));
    }
}

#[test]
fn what_has_burned_out_never_lights_again() {
    let keys = format!("{BURNS}; BurnedDelay = 700");
    let mut game = Game::new(&child("Hay", "Dummy", "FlammableUpdate", &keys));
    let hay = game.spawn("Hay", Blue, (100.0, 100.0));
    game.hit(hay, 20.0, damage::FLAME);
    assert_eq!(game.run_until(30, |game| game.has(hay, status::BURNED)), 22);
    game.run(40);
    game.hit(hay, 20.0, damage::FLAME);
    assert!(!game.has(hay, status::AFLAME));
}

#[test]
fn fire_spreads_within_its_range() {
    let spread = "MinSpreadDelay = 300; MaxSpreadDelay = 300; SpreadTryRange = 50";
    let ini = child("Hay", "Dummy", "FlammableUpdate", BURNS)
        + &child("Tree", "Hay", "FireSpreadUpdate", spread);
    let mut game = Game::new(&ini);
    let trees = [100.0, 140.0, 180.0, 240.0].map(|x| game.spawn("Tree", Nobody, (x, 100.0)));
    game.hit(trees[0], 20.0, damage::FLAME);
    game.run(30);
    assert_eq!(trees.map(|tree| game.has(tree, status::AFLAME)), [true, true, true, false]);
}

#[test]
fn a_new_dose_replaces_the_amount_without_delay_and_healing_cures() {
    let keys = "PoisonDamageInterval = 500; PoisonDuration = 1100";
    let mut game = Game::new(&child("Taster", "Dummy", "PoisonedBehavior", keys));
    let [taster, cured] = [100.0, 200.0].map(|x| game.spawn("Taster", Blue, (x, 100.0)));
    for (amount, wait) in [(5.0, 20), (2.0, 60)] {
        game.hit(taster, amount, damage::POISON);
        game.run(wait);
    }
    assert_eq!(game.wounds(taster), [5.0, 5.0, 2.0, 2.0, 2.0]);
    assert_eq!(game.ticks_of::<Damaged>(taster), [0, 15, 20, 30, 45]);
    game.hit(cured, 5.0, damage::POISON);
    game.hit(cured, 1.0, damage::HEALING);
    game.run(60);
    assert_eq!(game.health(cured), 96.0);
}

#[test]
fn a_firestorm_reaches_the_middle_for_longer_than_the_rim() {
    let keys = "FinalMajorRadius = 90; TransitionTime = 1000; ReverseAtTransitionTime = Yes
                DamageAmount = 1; DelayBetweenDamageFrames = 500";
    let mut game = Game::new(&child("Storm", "Token", "FirestormDynamicGeometryInfoUpdate", keys));
    game.spawn("Storm", Blue, (100.0, 100.0));
    let row = [100.0, 140.0, 190.0, 200.0].map(|x| game.spawn("Dummy", Red, (x, 100.0)));
    game.run(120);
    assert_eq!(row.map(|id| game.health(id)), [95.0, 97.0, 99.0, 100.0]);
}

/// Sets off a blue `Bomb` among a red soldier, truck and house, and a blue truck.
fn bomb(class: &str, keys: &str) -> (Game, ObjectId, [ObjectId; 4]) {
    let mut game = Game::new(&child("Bomb", "Token", class, keys));
    let around =
        [("Walker", Red, -30.0), ("Truck", Red, 0.0), ("House", Red, 40.0), ("Truck", Blue, -60.0)]
            .map(|(template, side, aside)| game.spawn(template, side, (200.0 + aside, 200.0)));
    let bomb = game.spawn("Bomb", Blue, (200.0, 200.0));
    (game, bomb, around)
}

#[test]
fn a_pulse_and_leaflets_disable_their_own_kinds_of_enemy_for_a_while() {
    let emp = "DisabledDuration = 1000; Lifetime = 500; DoesNotAffect = ALLIES";
    let cases = [
        ("EMPUpdate", emp, [false, true, true, false]),
        ("LeafletDropBehavior", "DisabledDuration = 1000", [true, true, false, false]),
    ];
    for (class, keys, expected) in cases {
        let (mut game, _, around) = bomb(class, keys);
        game.run(30);
        assert_eq!(around.map(|id| game.has(id, status::DISABLED)), expected);
        game.run(1);
        assert_eq!(around.map(|id| game.has(id, status::DISABLED)), [false; 4]);
    }
}

#[test]
fn a_neutron_blast_kills_people_and_spares_things() {
    let (mut game, bomb, around) =
        bomb("NeutronBlastBehavior", "BlastRadius = 70; AffectAllies = No");
    game.kill(bomb);
    assert_eq!(around.map(|id| game.is_alive(id)), [false, true, true, true]);
    assert_eq!(around.map(|id| game.has(id, status::UNMANNED)), [false, true, false, false]);
}

#[test]
fn a_cleaner_attacks_hazards_nearby_and_in_the_area_that_it_is_sent_to() {
    let mut game = Game::new(
        &(child("Sweeper", "Soldier", "CleanupHazardUpdate", "ScanRate = 200; ScanRange = 80")
            + &child(
                "Cleaner",
                "Sweeper",
                "CleanupAreaPower",
                "SpecialPowerTemplate = Clean; MaxMoveDistanceFromLocation = 100",
            )
            + "SpecialPower Clean
               End
               Object Puddle
                 KindOf = CLEANUP_HAZARD
                 Body = ActiveBody Body
                   MaxHealth = 10
                 End
               End"),
    );
    let cleaner = game.spawn("Cleaner", Blue, (100.0, 100.0));
    let puddles = [150.0, 300.0, 440.0, 600.0].map(|x| game.spawn("Puddle", Nobody, (x, 100.0)));
    game.run(60);
    assert_eq!(puddles.map(|id| game.exists(id)), [false, true, true, true]);
    let target = Target::Point(Vec2::new(300.0, 100.0));
    game.cast(cleaner, "Clean", target);
    game.run(400);
    assert_eq!(puddles.map(|id| game.exists(id)), [false, false, false, true]);
}
