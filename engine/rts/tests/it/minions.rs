//! Spawns, drones and mobs.

use crate::support::*;

fn nest(spawn: &str, keys: &str) -> String {
    let keys =
        format!("SpawnNumber = 2; SpawnTemplateName = {spawn}; SpawnReplaceDelay = 1000; {keys}");
    child("Nest", "House", "SpawnBehavior", &keys)
}

#[test]
fn a_spawn_is_replaced_after_the_delay_unless_it_was_one_shot() {
    for (keys, later) in [("", 2), ("OneShot = Yes", 1)] {
        let mut game = Game::new(&nest("Soldier", keys));
        game.spawn("Nest", Blue, (200.0, 200.0));
        game.spawn("Nest", Nobody, (600.0, 200.0));
        game.run(3);
        game.kill(game.all("Soldier")[0]);
        game.run(30);
        assert_eq!(game.all("Soldier").len(), 1);
        game.run(3);
        assert_eq!(game.all("Soldier").len(), later);
    }
}

#[test]
fn spawns_take_their_spawners_order_and_die_with_it() {
    let mut game = Game::new(&nest("Soldier", "SpawnedRequireSpawner = Yes"));
    let nest = game.spawn("Nest", Blue, (200.0, 200.0));
    let target = game.spawn("Dummy", Nobody, (250.0, 200.0));
    game.run(3);
    game.order(nest, Attack { target });
    game.run(25);
    assert_eq!(game.health(target), 80.0);
    game.kill(nest);
    assert_eq!(game.all("Soldier"), []);
}

#[test]
fn a_hive_passes_hits_to_its_spawns_and_then_swallows_them() {
    let mut game = Game::new(
        &(nest("Walker", "")
            + "ChildObject Hive Nest
                 Body = HiveStructureBody Body
                   MaxHealth = 500
                   PropagateDamageTypesToSlavesWhenExisting = NONE +SNIPER
                   SwallowDamageTypesIfSlavesNotExisting = NONE +SNIPER
                 End
               End"),
    );
    let hive = game.spawn("Hive", Blue, (200.0, 200.0));
    game.run(1);
    for left in [1, 0, 0] {
        game.hit(hive, 100.0, damage::SNIPER);
        assert_eq!(game.all("Walker").len(), left);
    }
    game.hit(hive, 100.0, damage::FLAME);
    assert_eq!(game.health(hive), 400.0);
}

#[test]
fn a_drone_follows_and_repairs_its_master_and_dies_without_it() {
    let keys = "GuardMaxRange = 40; RepairRatePerSecond = 30; RepairRange = 5";
    let mut game = Game::new(
        &(child("Slave", "Truck", "SlavedUpdate", keys)
            + "ChildObject Drone Slave\nKindOf = +DRONE\nEnd"),
    );
    let master = game.spawn("Truck", Blue, (100.0, 100.0));
    let drone = Spawn::new(game.id("Drone"), Vec3::new(70.0, 100.0, 0.0)).team(game.team(Blue));
    let drone = game.sim.spawn(drone.maker(master)).unwrap();
    game.order(master, Move { to: Vec2::new(300.0, 100.0) });
    game.run(150);
    assert!(game.position(drone).x > 250.0);
    game.hit(master, 50.0, damage::FLAME);
    game.run_until(120, |game| game.health(master) == 100.0);
    game.kill(master);
    game.run_until(10, |game| !game.exists(drone));
}

#[test]
fn a_mob_keeps_up_and_its_nexus_shows_its_health() {
    let keys = "SpawnNumber = 4; SpawnTemplateName = Member; SpawnReplaceDelay = 90000
                AggregateHealth = Yes";
    let mut game = Game::new(
        &(child("Member", "Soldier", "MobMemberSlavedUpdate", "")
            + &child("Nexus", "Walker", "SpawnBehavior", keys)),
    );
    let nexus = game.spawn("Nexus", Blue, (100.0, 100.0));
    game.order(nexus, Move { to: Vec2::new(250.0, 100.0) });
    game.run(240);
    let members = game.all("Member");
    assert!(members.iter().all(|&id| game.position(id).distance(game.position(nexus)) <= 50.0));
    game.kill(members[0]);
    game.run(3);
    assert_eq!(game.health(nexus), 75.0);
    members.into_iter().for_each(|member| game.kill(member));
    game.run(3);
    assert!(!game.exists(nexus));
}
