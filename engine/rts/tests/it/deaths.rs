//! DIE modules and lifetimes.

use crate::support::*;

/// A `Dummy` with more modules, at (100, 100).
fn mortal(modules: &str) -> (Game, ObjectId) {
    let mut game = Game::new(&format!("ChildObject Mortal Dummy\n{modules}\nEnd"));
    let mortal = game.spawn("Mortal", Blue, (100.0, 100.0));
    (game, mortal)
}

#[test]
fn a_corpse_stays_unless_a_module_that_passes_its_filter_removes_it() {
    let modules = "Behavior = KeepObjectDie Keep
                   End
                   Behavior = DestroyDie Gone
                     DeathTypes = NONE +BURNED
                   End";
    for (death, stays) in [(death_type::NORMAL, true), (death_type::BURNED, false)] {
        let (mut game, mortal) = mortal(modules);
        game.send(mortal, Hit::kill().dying(death));
        assert_eq!(game.exists(mortal), stays);
    }
}

#[test]
fn a_slow_death_sinks_and_runs_its_lists_in_turn() {
    let (mut game, mortal) = mortal(
        "Behavior = SlowDeathBehavior Fall
           DestructionDelay = 2000
           SinkDelay = 1000
           SinkRate = 3
           OCL = INITIAL LeaveToken
           OCL = MIDPOINT LeaveToken
           OCL = FINAL LeaveToken
         End",
    );
    game.kill(mortal);
    game.run(20);
    assert_eq!((game.all("Token").len(), game.position(mortal).z), (1, 0.0));
    game.run(21);
    assert_eq!((game.all("Token").len(), game.position(mortal).z.round()), (2, -1.0));
    game.run(20);
    assert_eq!((game.all("Token").len(), game.ticks_of::<Removed>(mortal)), (3, vec![60]));
}

#[test]
fn an_instant_death_creates_and_fires_and_removes() {
    let (mut game, mortal) = mortal(
        "Behavior = InstantDeathBehavior Pop
           OCL = LeaveToken
           Weapon = Burst
         End",
    );
    let witness = game.spawn("Dummy", Red, (120.0, 100.0));
    game.kill(mortal);
    assert!(!game.exists(mortal));
    assert_eq!((game.all("Token").len(), game.health(witness)), (1, 90.0));
}

#[test]
fn a_death_weapon_and_an_effect_need_a_trigger_and_no_conflict() {
    let modules = "Behavior = FireWeaponWhenDeadBehavior Boom
                     TriggeredBy = Kit
                     ConflictsWith = Doctrine
                     DeathWeapon = Burst
                   End
                   Behavior = FXListDie Flash
                     ConflictsWith = Doctrine
                     DeathFX = Flash
                   End";
    let cases = [(&[][..], 100.0, 1), (&["Kit"], 90.0, 1), (&["Kit", "Doctrine"], 100.0, 0)];
    for (upgrades, health, effects) in cases {
        let (mut game, mortal) = mortal(modules);
        let witness = game.spawn("Dummy", Red, (120.0, 100.0));
        upgrades.iter().for_each(|upgrade| game.grant(mortal, upgrade));
        game.kill(mortal);
        game.run(1);
        assert_eq!(game.health(witness), health);
        assert_eq!(game.ticks_of::<Played>(mortal).len(), effects);
    }
}

#[test]
fn a_lifetime_kills_and_a_deletion_only_removes() {
    for (class, deaths) in [("LifetimeUpdate", 1), ("DeletionUpdate", 0)] {
        let module = format!("Behavior = {class} Span\nMinLifetime = 500\nMaxLifetime = 500\nEnd");
        let (mut game, mortal) = mortal(&module);
        game.run(20);
        assert_eq!(game.ticks_of::<Removed>(mortal), [15]);
        assert_eq!(game.ticks_of::<Died>(mortal).len(), deaths);
    }
}
