//! Shells and missiles.

use crate::support::*;
use crate::weapons::armed;

/// A `Gunner` whose shots are a `Shell` or a `Rocket`.
pub(crate) fn launcher(projectile: &str, keys: &str) -> String {
    let keys = format!(
        "PrimaryDamage = 40
         PrimaryDamageRadius = 5
         WeaponSpeed = 150
         DelayBetweenShots = 90000
         ProjectileObject = {projectile}
         {keys}"
    );
    armed(&keys, "")
        + "Locomotor Motor
             Surfaces = AIR
             Speed = 150
           End
           Object Shell
             KindOf = PROJECTILE
             Behavior = DumbProjectileBehavior Flight
               FirstHeight = 20
               SecondHeight = 20
               FirstPercentIndent = 30%
               SecondPercentIndent = 70%
             End
           End
           Object Rocket
             KindOf = PROJECTILE SMALL_MISSILE
             Locomotor = SET_NORMAL Motor
             Body = ActiveBody Body
               MaxHealth = 10
             End
             Behavior = MissileAIUpdate Flight
             End
           End
          "
}

#[test]
fn a_shell_arcs_to_where_its_victim_was_and_a_missile_follows() {
    for (projectile, left) in [("Shell", 100.0), ("Rocket", 60.0)] {
        let mut game = Game::new(&launcher(projectile, ""));
        let [_, target] = game.face_off("Gunner", "Walker", 200.0);
        game.order(target, Move { to: Vec2::new(300.0, 400.0) });
        game.run(20);
        let height = game.position(game.all(projectile)[0]).z;
        assert_eq!(height > 15.0, projectile == "Shell");
        game.run(40);
        assert_eq!((game.health(target), game.all(projectile).len()), (left, 0));
    }
}

#[test]
fn a_missile_whose_victim_is_removed_does_no_damage() {
    let mut game = Game::new(&launcher("Rocket", ""));
    let [_, target] = game.face_off("Gunner", "Dummy", 200.0);
    let beside = game.spawn("Dummy", Red, (302.0, 100.0));
    game.run(20);
    game.sim.remove(target).unwrap();
    game.run(40);
    assert_eq!((game.health(beside), game.all("Rocket").len()), (100.0, 0));
}

#[test]
fn a_spent_missile_is_nobodys_kill() {
    let mut game = Game::new(&launcher("Rocket", ""));
    let [_, target] = game.face_off("Gunner", "Dummy", 100.0);
    game.run_until(40, |game| game.health(target) < 100.0);
    let rocket = game.all("Rocket")[0];
    game.send(rocket, Hit::new(50.0, damage::EXPLOSION).by(Some(target), game.team(Red)));
    game.run(5);
    assert_eq!((game.sim.kills(), game.exists(rocket)), (0, false));
}

#[test]
fn a_projectile_carries_damage_that_is_dealt_at_its_own_position() {
    let mut game = Game::new(&launcher("Rocket", "DamageDealtAtSelfPosition = Yes"));
    let [_, target] = game.face_off("Gunner", "Dummy", 100.0);
    game.run(40);
    assert_eq!(game.wounds(target), [40.0]);
}

#[test]
fn a_nuclear_missile_comes_down_from_above_and_its_blast_falls_off() {
    let flight = "DistanceToTravelBeforeTurning = 100; TargetFromDirectlyAbove = 200
                  RelativeSpeed = 2; ForwardDamping = 0.1";
    let blast =
        "DestructionDelay = 1000; Blast2Enabled = Yes; Blast2Delay = 500; Blast2MaxDamage = 80
                 Blast2MinDamage = 10; Blast2InnerRadius = 20; Blast2OuterRadius = 100";
    let mut game = Game::new(
        &(launcher("Nuke", "")
            + &child("Booster", "Token", "NeutronMissileUpdate", flight)
            + &child("Nuke", "Booster", "NeutronMissileSlowDeathBehavior", blast)),
    );
    let [_, target] = game.face_off("Gunner", "Dummy", 200.0);
    let row = [360.0, 399.0, 410.0].map(|x| game.spawn("Dummy", Red, (x, 100.0)));
    game.run_until(60, |game| game.all("Nuke").iter().any(|&it| game.position(it).z > 200.0));
    game.run(60);
    assert_eq!((game.health(target), row.map(|id| game.health(id))), (20.0, [60.0, 90.0, 100.0]));
    assert_eq!(game.all("Nuke"), []);
}

#[test]
fn a_bunker_buster_needs_its_upgrade_to_reach_the_occupants() {
    let keys = "UpgradeRequired = Doctrine; OccupantDamageWeaponTemplate = Pistol";
    let mut game = Game::new(
        &(child("Buster", "Token", "BunkerBusterBehavior", keys)
            + &child("Bunker", "House", "GarrisonContain", "ContainMax = 1")),
    );
    let [host, rider] = ["Bunker", "Walker"].map(|it| game.spawn(it, Red, (100.0, 100.0)));
    game.sim.defer(Ticks(0), Embark { host, rider }).unwrap();
    for (upgrade, health) in [("Kit", 100.0), ("Doctrine", 90.0)] {
        let buster = game.spawn("Buster", Blue, (105.0, 100.0));
        game.grant(buster, upgrade);
        game.kill(buster);
        assert_eq!(game.health(rider), health);
    }
}

#[test]
fn a_suicidal_projectile_spares_its_launcher() {
    let mut game = Game::new(
        &(child("Bomb", "Token", "DumbProjectileBehavior", "")
            + &crate::weapons::armed(
                "PrimaryDamage = 10\n PrimaryDamageRadius = 10\n DelayBetweenShots = 1000
                 ProjectileObject = Bomb\n RadiusDamageAffects = SUICIDE SELF ALLIES ENEMIES",
                "",
            )),
    );
    let pair = game.face_off("Gunner", "Dummy", 100.0);
    game.run(45);
    assert_eq!(pair.map(|id| game.health(id)), [100.0, 80.0]);
}
