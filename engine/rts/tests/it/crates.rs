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

#[test]
fn a_veterancy_crate_promotes_the_takers_neighbours_too() {
    let mut game = Game::new(
        &(child("Medal", "Token", "VeterancyCrateCollide", "EffectRange = 50")
            + "ChildObject Recruit Walker\nIsTrainable = Yes\nEnd"),
    );
    let all = [100.0, 140.0, 160.0].map(|y| game.spawn("Recruit", Blue, (100.0, y)));
    assert!(walk_over(&mut game, all[0], "Medal"));
    assert_eq!(all.map(|id| game.get::<Veterancy>(id).0.index()), [1, 1, 0]);
}

#[test]
fn an_intruder_is_used_up_on_the_right_vehicle_and_refuses_any_other() {
    let ini = child("Pilot", "Walker", "VeterancyCrateCollide", "IsPilot = Yes")
        + &child("Thief", "Walker", "ConvertToHijackedVehicleCrateCollide", "")
        + &child("Bomber", "Walker", "ConvertToCarBombCrateCollide", "")
        + "ChildObject Car Truck
             IsTrainable = Yes
             WeaponSet
             End
             WeaponSet
               Conditions = CARBOMB
               Weapon = PRIMARY Burst
             End
           End";
    let cases = [
        ("Pilot", ("Car", Blue), ("Car", Red), None),
        ("Thief", ("Truck", Red), ("Truck", Nobody), Some(status::HIJACKED)),
        ("Bomber", ("Car", Nobody), ("Truck", Nobody), Some(status::IS_CARBOMB)),
    ];
    for (intruder, right, wrong, sign) in cases {
        let mut game = Game::new(&ini);
        let intruder = game.spawn(intruder, Blue, (100.0, 100.0));
        let wrong = game.spawn(wrong.0, wrong.1, (100.0, 140.0));
        let right = game.spawn(right.0, right.1, (140.0, 100.0));
        for target in [wrong, right] {
            game.order(intruder, Enter { target });
            game.run(60);
        }
        assert_eq!((game.ticks_of::<Refused>(intruder).len(), game.exists(intruder)), (1, false));
        assert_eq!(*game.get::<Team>(right), game.team(Blue));
        match sign {
            Some(status) => assert!(game.has(right, status)),
            None => assert_eq!(game.get::<Veterancy>(right).0, rank::VETERAN),
        }
    }
}

#[test]
fn a_soldier_takes_over_a_vehicle_that_has_lost_its_pilot() {
    let mut game = Game::new("");
    let walker = game.spawn("Walker", Blue, (100.0, 100.0));
    let target = game.spawn("Truck", Red, (140.0, 100.0));
    game.hit(target, 1.0, damage::KILL_PILOT);
    game.order(walker, Enter { target });
    game.run_until(60, |game| !game.exists(walker));
    assert_eq!(
        (*game.get::<Team>(target), game.has(target, status::DISABLED)),
        (game.team(Blue), false)
    );
}
