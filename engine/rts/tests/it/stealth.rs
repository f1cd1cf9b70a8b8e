//! Hiding and detecting.

use crate::support::*;

fn sneak(keys: &str) -> String {
    child("Sneak", "Soldier", "StealthUpdate", &format!("StealthDelay = 500; {keys}"))
}

fn is_hidden(game: &Game, object: ObjectId) -> bool {
    game.has(object, status::STEALTHED)
}

#[test]
fn what_is_forbidden_gives_it_away_until_the_delay_has_passed_again() {
    type Act = fn(&mut Game, ObjectId, ObjectId);
    let acts: [(&str, Act); 3] = [
        ("MOVING", |game, sneak, _| game.order(sneak, Move { to: Vec2::new(105.0, 100.0) })),
        ("FIRING_PRIMARY", |game, sneak, target| game.order(sneak, Attack { target })),
        ("TAKING_DAMAGE", |game, sneak, _| game.hit(sneak, 1.0, damage::FLAME)),
    ];
    for (forbidden, _) in acts {
        for (done, act) in acts {
            let mut game = Game::new(&sneak(&format!("StealthForbiddenConditions = {forbidden}")));
            let sneak = game.spawn("Sneak", Blue, (100.0, 100.0));
            let target = game.spawn("Dummy", Nobody, (150.0, 100.0));
            assert_eq!(game.run_until(20, |game| is_hidden(game, sneak)), 16);
            act(&mut game, sneak, target);
            game.run(10);
            assert_eq!(is_hidden(&game, sneak), done != forbidden, "{done} against {forbidden}");
            game.run(15);
            assert!(is_hidden(&game, sneak));
        }
    }
}

#[test]
fn the_hidden_neither_shoot_nor_are_shot_until_a_detector_is_near() {
    let detector = "DetectionRate = 200; DetectionRange = 80";
    let mut game =
        Game::new(&(sneak("") + &child("Dog", "Dummy", "StealthDetectorUpdate", detector)));
    let sneak = game.spawn("Sneak", Blue, (100.0, 100.0));
    game.run(20);
    let guard = game.spawn("Soldier", Red, (160.0, 100.0));
    game.spawn("Dog", Red, (100.0, 185.0));
    game.run(30);
    assert_eq!([sneak, guard].map(|id| game.health(id)), [100.0; 2]);
    let dog = game.spawn("Dog", Red, (100.0, 175.0));
    game.run(45);
    assert_eq!(game.health(sneak), 80.0);
    game.kill(dog);
    game.run(60);
    assert_eq!((game.health(sneak), game.has(sneak, status::DETECTED)), (80.0, false));
}

#[test]
fn dormant_stealth_waits_for_an_upgrade_or_a_grant() {
    let mut game = Game::new(
        &(sneak("InnateStealth = No")
            + &child("Recruit", "Sneak", "StealthUpgrade", "TriggeredBy = Kit")
            + &child("Fog", "Token", "GrantStealthBehavior", "FinalRadius = 50")),
    );
    let all = [100.0, 300.0, 500.0].map(|x| game.spawn("Recruit", Blue, (x, 100.0)));
    game.grant(all[0], "Kit");
    let fog = game.spawn("Fog", Blue, (340.0, 100.0));
    game.run(30);
    assert_eq!(all.map(|id| is_hidden(&game, id)), [true, true, false]);
    assert!(!game.exists(fog));
}

#[test]
fn a_duel_is_fought_by_a_variation_and_against_a_target_that_cannot_hide() {
    let content = load(&(sneak("") + "Object Draftee\n BuildVariations = Soldier\n End"));
    let pair =
        ["Draftee", "Sneak"].map(|name| content.template(content.find(name).unwrap()).unwrap());
    let duel = scenario::Duel::fight(&content, pair, Settings::default(), Tick(400)).unwrap();
    assert_eq!(duel.hits_to_kill(), Some(10));
}

#[test]
fn a_rider_that_fires_gives_its_carrier_away() {
    let seats = "Slots = 1; PassengersAllowedToFire = Yes; InitialPayload = Rider 1";
    for (forbidden, stays_hidden) in [("RIDERS_ATTACKING", false), ("MOVING", true)] {
        let mut game = Game::new(
            &(sneak(&format!("StealthForbiddenConditions = {forbidden}"))
                + "ChildObject Rider Soldier\n TransportSlotCount = 1\n End\n"
                + &child("Van", "Sneak", "TransportContain", seats)),
        );
        let van = game.spawn("Van", Blue, (100.0, 100.0));
        game.run_until(20, |game| is_hidden(game, van));
        let target = game.spawn("Dummy", Red, (150.0, 100.0));
        game.run_until(20, |game| game.health(target) < 100.0);
        assert_eq!(is_hidden(&game, van), stays_hidden);
    }
}
