//! Falling, crushing and shock waves.

use crate::support::*;

#[test]
fn a_long_fall_hurts_by_mass() {
    let mut game = Game::new(
        "ChildObject Anvil Dummy
           Behavior = PhysicsBehavior Physics
             Mass = 10
           End
         End",
    );
    let anvil = game.sim.spawn(Spawn::new(game.id("Anvil"), Vec3::splat(160.0))).unwrap();
    game.run(90);
    assert_eq!(game.told::<Damaged>(anvil, "damage_type"), ["FALLING"]);
    // It lands at twice the safe speed of 2.39.
    assert_eq!((game.position(anvil).z, game.wounds(anvil)[0].round()), (0.0, 24.0));
}

#[test]
fn a_crusher_kills_what_it_drives_over_unless_that_is_an_ally_or_as_heavy() {
    let mut game = Game::new(
        "ChildObject Roller Truck
           CrusherLevel = 2
         End
         ChildObject Soft Dummy
           Behavior = SquishCollide Squish
           End
         End
         ChildObject Cart Dummy
           CrushableLevel = 1
         End
         ChildObject Wagon Dummy
           CrushableLevel = 2
         End",
    );
    let lanes = [("Soft", Red), ("Cart", Red), ("Soft", Blue), ("Wagon", Red)];
    let mut y = 0.0;
    let victims = lanes.map(|(template, side)| {
        y += 200.0;
        let roller = game.spawn("Roller", Blue, (100.0, y));
        game.order(roller, Move { to: Vec2::new(300.0, y) });
        game.spawn(template, side, (200.0, y))
    });
    game.run(120);
    assert_eq!(victims.map(|victim| game.is_alive(victim)), [false, false, true, true]);
    assert_eq!(game.told::<Died>(victims[0], "death_type"), ["CRUSHED"]);
}

#[test]
fn a_shock_wave_throws_and_stuns_those_in_its_radius() {
    let mut game = Game::new(
        "ChildObject Heavy Walker
           Behavior = PhysicsBehavior Physics
             Mass = 10
           End
         End
         Weapon Thump
           PrimaryDamage = 1
           PrimaryDamageRadius = 100
           ShockWaveAmount = 500
           ShockWaveRadius = 50
           ShockWaveTaperOff = 0.5
         End
         ChildObject Keg Dummy
           Behavior = InstantDeathBehavior Pop
             Weapon = Thump
           End
         End",
    );
    let keg = game.spawn("Keg", Blue, (100.0, 100.0));
    let [near, far] = [130.0, 30.0].map(|x| game.spawn("Heavy", Red, (x, 100.0)));
    game.kill(keg);
    game.run(10);
    assert!(game.position(near).z > 5.0 && game.has(near, status::DISABLED));
    game.run_until(90, |game| !game.has(near, status::DISABLED));
    assert!(game.position(near).x > 150.0 && game.position(far).x == 30.0);
    assert_eq!(game.wounds(near), [1.0]);
}
