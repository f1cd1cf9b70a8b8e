//! Dropping crates and picking them up.

use phalanx_core::Veterancy;

use crate::support::*;

/// Walks a unit over a neutral crate, and tells whether it took that.
fn walk_over(game: &mut Game, walker: ObjectId, template: &str) -> bool {
    let from = game.position(walker).truncate();
    let prize = game.spawn(template, Nobody, (from.x + 15.0, from.y));
    game.order(walker, Move { to: from + Vec2::X * 30.0 });
    game.run(40);
    !game.exists(prize)
}

#[test]
fn a_crate_is_dropped_only_for_the_right_enemy() {
    let ini = child("Mule", "Dummy", "CreateCrateDie", "CrateData = Loot")
        + "CrateData Loot
             CreationChance = 1
             KilledByType = INFANTRY
             CrateObject = Token 1
           End";
    for (killer, side, crates) in [("Walker", Red, 1), ("Truck", Red, 0), ("Walker", Blue, 0)] {
        let mut game = Game::new(&ini);
        let mule = game.spawn("Mule", Blue, (100.0, 100.0));
        let killer = game.spawn(killer, side, (200.0, 100.0));
        game.send(mule, Hit::kill().by(Some(killer), game.team(side)));
        let owners = game.all("Token").into_iter().map(|id| *game.get::<Team>(id));
        assert_eq!(owners.collect::<Vec<_>>(), vec![Team::NEUTRAL; crates]);
    }
}

#[test]
fn money_and_units_go_to_a_taker_of_the_right_kind() {
    let money = "MoneyProvided = 100; ForbiddenKindOf = VEHICLE";
    let mut game = Game::new(
        &(child("Cash", "Token", "MoneyCrateCollide", money)
            + &child("Gift", "Token", "UnitCrateCollide", "UnitName = Dummy; UnitCount = 2")),
    );
    let walker = game.spawn("Walker", Blue, (100.0, 100.0));
    let truck = game.spawn("Truck", Red, (100.0, 300.0));
    assert!(walk_over(&mut game, walker, "Cash") && !walk_over(&mut game, truck, "Cash"));
    assert_eq!([Blue, Red].map(|side| game.money(side)), [100, 0]);
    assert!(walk_over(&mut game, truck, "Gift"));
    let owners = game.all("Dummy").into_iter().map(|id| *game.get::<Team>(id));
    assert_eq!(owners.collect::<Vec<_>>(), [game.team(Red); 2]);
}

#[test]
fn salvage_gives_two_weapons_then_ranks_then_money() {
    let keys = "LevelChance = 100%; MinMoney = 40; MaxMoney = 40";
    let mut game = Game::new(
        &(child("Junk", "Token", "SalvageCrateCollide", keys)
            + "ChildObject Scavenger Soldier
                 KindOf = +SALVAGER +WEAPON_SALVAGER
                 IsTrainable = Yes
                 WeaponSet
                   Weapon = PRIMARY Pistol
                 End
                 WeaponSet
                   Conditions = CRATEUPGRADE_TWO
                   Weapon = PRIMARY Burst
                 End
               End"),
    );
    let soldier = game.spawn("Soldier", Blue, (100.0, 300.0));
    assert!(!walk_over(&mut game, soldier, "Junk"));
    let scavenger = game.spawn("Scavenger", Blue, (100.0, 100.0));
    let haul = [(); 6].map(|()| {
        assert!(walk_over(&mut game, scavenger, "Junk"));
        let weapons = game.has(scavenger, weapon_condition::CRATEUPGRADE_TWO);
        (weapons, game.get::<Veterancy>(scavenger).0.index(), game.money(Blue))
    });
    assert_eq!(
        haul,
        [(false, 0, 0), (true, 0, 0), (true, 1, 0), (true, 2, 0), (true, 3, 0), (true, 3, 40)]
    );
}
