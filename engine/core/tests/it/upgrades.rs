//! Upgrades, teams and changes of team.

use phalanx_core::prelude::*;
use phalanx_core::{Grant, TeamChanged};

use crate::support::*;

const INI: &str = "
Upgrade Steel
End
Upgrade Drone
  Type = OBJECT
End
Upgrade Scrap
  Type = OBJECT
End
Object Tank
  Behavior = Perk Steel
    Words = steel
    TriggeredBy = Steel
    ConflictsWith = Scrap
  End
  Behavior = Perk Drone
    Words = drone
    TriggeredBy = Drone
  End
  Behavior = Perk Both
    Words = both
    TriggeredBy = Steel Drone
    RequiresAllTriggers = Yes
  End
  Behavior = Perk Scrap
    Words = scrap
    TriggeredBy = Scrap
    RemovesUpgrades = Drone
  End
End
Object Hero
  Behavior = Perk Gifted
    Words = gifted
    StartsActive = Yes
  End
End";

fn grant(game: &mut Game, to: ObjectId, upgrade: &str) -> Vec<String> {
    game.sim.send([to], Grant(game.id(upgrade))).unwrap();
    game.run(1)
}

#[test]
fn a_player_upgrade_reaches_present_and_future_objects_of_that_player_once() {
    let mut game = Game::new(&registry(), INI);
    let [tank, ..] = [game.red, game.red, game.blue].map(|team| game.spawn("Tank", 0.0, team));
    assert_eq!(grant(&mut game, tank, "Steel"), ["0 steel", "0 steel"]);
    assert_eq!(grant(&mut game, tank, "Steel"), [""; 0]);
    game.spawn("Tank", 0.0, game.red);
    game.spawn("Hero", 0.0, game.blue);
    assert_eq!(game.run(1), ["2 steel", "2 gifted"]);
    assert_eq!(grant(&mut game, tank, "Drone"), ["3 drone", "3 both"]);
}

#[test]
fn a_removed_upgrade_can_fire_again_and_a_conflict_holds_one_back() {
    let mut game = Game::new(&registry(), INI);
    let tank = game.spawn("Tank", 0.0, game.red);
    assert_eq!(grant(&mut game, tank, "Drone"), ["0 drone"]);
    assert_eq!(grant(&mut game, tank, "Scrap"), ["1 scrap"]);
    assert_eq!(grant(&mut game, tank, "Steel"), [""; 0]);
    assert_eq!(grant(&mut game, tank, "Drone"), ["3 drone", "3 both"]);
}

#[test]
fn a_captured_object_is_told_and_gets_its_new_owners_upgrades() {
    let mut registry = registry();
    registry.class(class!(Hears<TeamChanged>, hears TeamChanged)).template("Tank", |setup| {
        setup.attach("ear", Hears::<TeamChanged>(|change, cx| note(cx, change.from.index())));
    });
    let mut game = Game::new(&registry, INI);
    let tank = game.spawn("Tank", 0.0, game.red);
    game.sim.grant(game.blue, game.id("Steel")).unwrap();
    game.sim.change_team(tank, game.blue).unwrap();
    assert_eq!(game.run(1), ["0 1", "0 steel"]);
    let enemy = game.sim.view().nearest_enemy(game.red, Vec2::ZERO, 1.0).unwrap();
    assert_eq!((enemy.id(), enemy.team()), (tank, game.blue));
}

#[test]
fn relations_follow_alliances() {
    let Game { mut sim, red, blue } = Game::new(&registry(), "");
    let pink = sim.add_team("pink", 1).unwrap();
    let relations = [pink, blue, Team::NEUTRAL].map(|other| sim.teams().relation(red, other));
    assert_eq!(relations, [Relation::Ally, Relation::Enemy, Relation::Neutral]);
}
