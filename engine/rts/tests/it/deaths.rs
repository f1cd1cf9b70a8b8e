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

#[test]
fn a_pilot_leaves_by_the_list_for_where_he_is() {
    let keys = "AirCreationList = LeaveToken";
    for (height, tokens) in [(0.0, 0), (50.0, 1)] {
        let mut game = Game::new(&child("Plane", "Dummy", "EjectPilotDie", keys));
        let plane = game.sim.spawn(Spawn::new(game.id("Plane"), Vec3::Z * height)).unwrap();
        game.kill(plane);
        assert_eq!(game.all("Token").len(), tokens);
    }
}

#[test]
fn a_bomb_dies_at_its_height_or_on_a_roof() {
    let keys = "TargetHeight = 2; TargetHeightIncludesStructures = Yes";
    let mut game = Game::new(
        &(child("Stone", "Dummy", "PhysicsBehavior", "")
            + &child("Bomb", "Stone", "HeightDieUpdate", keys)),
    );
    game.spawn("House", Red, (300.0, 100.0));
    let bombs = [100.0, 300.0]
        .map(|x| game.sim.spawn(Spawn::new(game.id("Bomb"), Vec3::new(x, 100.0, 20.0))).unwrap());
    game.run(30);
    // A fall of 18, or of 10, at 64 a second squared.
    assert_eq!(bombs.map(|bomb| game.ticks_of::<Died>(bomb)), [[22], [16]]);
}

#[test]
fn a_heavy_crusher_fells_trees_and_flattens_the_end_that_it_meets() {
    let mut game = Game::new(
        &(child("Tree", "Dummy", "ToppleUpdate", "StumpName = Token")
            + &child("Wreckable", "Dummy", "CrushDie", "")
            + "ChildObject Car Wreckable\nCrushableLevel = 1\nEnd
               ChildObject Roller Truck\nCrusherLevel = 2\nEnd"),
    );
    let mut y = 0.0;
    let lanes = [("Roller", "Tree"), ("Truck", "Tree"), ("Roller", "Car")];
    let [felled, spared, car] = lanes.map(|(driver, obstacle)| {
        y += 200.0;
        let driver = game.spawn(driver, Blue, (100.0, y));
        game.order(driver, Move { to: Vec2::new(300.0, y) });
        game.spawn(obstacle, Nobody, (150.0, y))
    });
    game.run(90);
    assert_eq!(game.told::<Died>(felled, "death_type"), ["TOPPLED"]);
    assert_eq!((game.is_alive(spared), game.all("Token").len()), (true, 1));
    assert!(game.has(car, condition::BACKCRUSHED) && !game.has(car, condition::FRONTCRUSHED));
}

#[test]
fn a_bus_is_stranded_by_its_first_death_and_dies_once_it_is_empty() {
    let mut game = Game::new(
        "ChildObject Bus Truck
           Body = UndeadBody Body
             MaxHealth = 100
             SecondLifeMaxHealth = 100
           End
           Behavior = PhysicsBehavior Physics
           End
           Behavior = TransportContain Seats
             Slots = 1
             InitialPayload = Rider 1
           End
           Behavior = BattleBusSlowDeathBehavior Crash
             ThrowForce = 1
             PercentDamageToPassengers = 40%
             EmptyHulkDestructionDelay = 500
             OCLHitGround = LeaveToken
           End
         End
         ChildObject Rider Walker
           TransportSlotCount = 1
         End",
    );
    let bus = game.spawn("Bus", Blue, (100.0, 100.0));
    game.run(2);
    game.hit(bus, 500.0, damage::EXPLOSION);
    game.run(10);
    assert!(game.position(bus).z > 1.0);
    game.run(90);
    assert_eq!((game.health(game.all("Rider")[0]), game.all("Token").len()), (60.0, 1));
    assert!(game.has(bus, status::HELD));
    game.order(bus, Evacuate);
    game.run(30);
    assert_eq!(game.told::<Died>(bus, "death_type"), ["EXTRA_4"]);
    assert!(!game.exists(bus));
}
