//! Classes that make or change things on an upgrade.

use crate::support::*;

#[test]
fn a_bought_object_can_be_bought_again_once_it_has_died() {
    let mut game = Game::new(
        &(child("Pet", "Dummy", "UpgradeDie", "UpgradeToRemove = Kit")
            + &child(
                "Owner",
                "Dummy",
                "ObjectCreationUpgrade",
                "TriggeredBy = Kit; UpgradeObject = Buy",
            )
            + "ObjectCreationList Buy\nCreateObject\nObjectNames = Pet\nEnd\nEnd"),
    );
    let owner = game.spawn("Owner", Blue, (100.0, 100.0));
    (0..2).for_each(|_| game.grant(owner, "Kit"));
    let [pet] = game.all("Pet")[..] else { panic!("there is not exactly one pet") };
    game.kill(pet);
    game.grant(owner, "Kit");
    assert_eq!(game.all("Pet").into_iter().filter(|&pet| game.is_alive(pet)).count(), 1);
}

#[test]
fn an_upgrade_changes_the_look_or_the_whole_object() {
    let mut game = Game::new(
        &(child(
            "Hut",
            "Dummy",
            "ModelConditionUpgrade",
            "TriggeredBy = Kit; ConditionFlag = LOADED",
        ) + &child(
            "Decoy",
            "Hut",
            "ReplaceObjectUpgrade",
            "TriggeredBy = Doctrine; ReplaceObject = House",
        )),
    );
    let decoy = game.spawn("Decoy", Blue, (100.0, 100.0));
    game.grant(decoy, "Kit");
    assert!(game.has(decoy, condition::LOADED));
    game.grant(decoy, "Doctrine");
    let house = game.all("House")[0];
    assert_eq!((game.exists(decoy), game.position(house).x), (false, 100.0));
    assert_eq!(*game.get::<Team>(house), game.team(Blue));
}

#[test]
fn a_finished_structure_grants_its_upgrade() {
    let mut game =
        Game::new(&child("Lab", "House", "GrantUpgradeCreate", "UpgradeToGrant = Doctrine"));
    game.spawn("Lab", Blue, (100.0, 100.0));
    let holds = |side| game.sim.teams().get(game.team(side)).upgrades().has(game.id("Doctrine"));
    assert_eq!([Blue, Red].map(holds), [true, false]);
}
