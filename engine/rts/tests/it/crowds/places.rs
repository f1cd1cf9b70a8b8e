//! Nothing is put down, and nothing works, across what cannot be crossed.

use phalanx_core::Ground;

use crate::containers::{carriers, load};
use crate::support::*;

/// A ridge from x = 500 to 510, with a gap far away.
fn ridged(more: &str) -> Game {
    let mut game = carriers(more);
    game.paint((500.0, 0.0), (510.0, 1900.0), Ground::Cliff);
    game
}

#[track_caller]
fn assert_west(game: &Game, objects: &[ObjectId]) {
    assert!(!objects.is_empty());
    for &object in objects {
        assert!(container_of(&game.sim, object).is_none());
        assert!(game.place(object).x < 500.0, "one is at {}", game.place(object));
    }
}

#[test]
fn riders_come_out_on_their_containers_side_of_a_ridge_or_a_wall() {
    let wall = "ChildObject Screen House\n Geometry = BOX\n GeometryMajorRadius = 1
                GeometryMinorRadius = 200\n End";
    for (template, x) in [("Bus", 488.0), ("Cottage", 479.0)] {
        for mut game in [ridged(wall), carriers(wall)] {
            game.spawn("Screen", Nobody, (502.0, 500.0));
            let host = game.spawn(template, Blue, (x, 500.0));
            for _ in 0..4 {
                let riders: [_; 3] = load(&mut game, host, Blue);
                game.order(host, Evacuate);
                game.run(40);
                assert_west(&game, &riders);
                riders.into_iter().for_each(|rider| game.kill(rider));
            }
        }
    }
}

#[test]
fn a_boat_is_boarded_and_unloaded_only_at_the_shore() {
    let ini = "Locomotor Oars\n Surfaces = WATER\n Speed = 90\n End
               ChildObject Boat Bus\n Locomotor = SET_NORMAL Oars\n End";
    let mut game = carriers(ini);
    game.paint((500.0, 0.0), (2000.0, 2000.0), Ground::Water);
    let boat = game.spawn("Boat", Blue, (520.0, 500.0));
    let rider = game.spawn("Rider", Blue, (450.0, 500.0));
    game.order(rider, Enter { target: boat });
    game.run_until(60, |game| game.has(rider, status::CONTAINED));
    for (x, is_out) in [(700.0, false), (520.0, true)] {
        game.order(boat, Move { to: Vec2::new(x, 500.0) });
        game.run(80);
        game.order(boat, Evacuate);
        game.run(20);
        assert_eq!(game.has(rider, status::CONTAINED), !is_out);
        assert_eq!(game.refusals(boat), [refusal::NO_GROUND_FOR_RIDERS]);
    }
    assert_west(&game, &[rider]);
}

#[test]
fn what_is_made_appears_on_its_makers_side() {
    let ini = "ObjectCreationList Brood\n CreateObject\n ObjectNames = Rider\n Count = 12
                 SpreadFormation = Yes\n MinDistanceAFormation = 30\n MaxDistanceFormation = 60
               End\n End\n"
        .to_owned()
        + &child("Egg", "Dummy", "EjectPilotDie", "GroundCreationList = Brood")
        + &child("Nest", "House", "SpawnBehavior", "SpawnNumber = 12; SpawnTemplateName = Rider")
        + &child("Gift", "Token", "UnitCrateCollide", "UnitName = Rider; UnitCount = 12");
    for maker in ["Egg", "Nest", "Gift"] {
        let mut game = ridged(&ini);
        let object = game.spawn(maker, Blue, (if maker == "Nest" { 479.0 } else { 495.0 }, 500.0));
        let taker = game.spawn("Walker", Blue, (494.0, 490.0));
        game.order(taker, Move { to: Vec2::new(494.0, 520.0) });
        if maker == "Egg" {
            game.kill(object);
        }
        game.run(20);
        assert_eq!(game.all("Rider").len(), 12, "{maker}");
        assert_west(&game, &game.all("Rider"));
    }
}

#[test]
fn a_factory_whose_door_opens_on_a_ridge_lets_units_out_at_another_side() {
    let keys = "UnitCreatePoint = X:35 Y:0 Z:0; NaturalRallyPoint = X:50 Y:0 Z:0";
    let ini = child("Shed", "House", "DefaultProductionExitUpdate", keys)
        + &child("Mill", "Shed", "ProductionUpdate", "");
    let mut game = ridged(&ini);
    let mill = game.spawn("Mill", Blue, (480.0, 500.0));
    game.order(mill, Produce::new(game.id("Walker")));
    game.run(60);
    assert_west(&game, &game.all("Walker"));
}

#[test]
fn a_wanderer_keeps_to_its_side() {
    let ini = "ChildObject Stray Dummy\n Locomotor = SET_NORMAL Legs
               Behavior = WanderAIUpdate AI\n End\n End";
    let mut game = ridged(ini);
    let strays = game.block(("Stray", Nobody), (495.0, 1800.0), (1, 4), 12.0);
    game.run(150);
    assert!(strays.iter().all(|&it| game.get::<Motion>(it).goal().is_none_or(|goal| {
        goal.to.distance(game.place(it)) < 75.0 && (goal.to.x < 500.0 || goal.to.y > 1850.0)
    })));
}

#[test]
fn nothing_is_entered_or_repaired_across_a_ridge() {
    let ini = "ChildObject Mason Rider\n Behavior = DozerAIUpdate AI
               RepairHealthPercentPerSecond = 10%\n End\n End";
    for has_gap in [false, true] {
        let mut game = carriers(ini);
        game.paint((500.0, 0.0), (510.0, if has_gap { 600.0 } else { 2000.0 }), Ground::Cliff);
        let target = game.spawn("Cottage", Blue, (525.0, 500.0));
        game.hit(target, 100.0, damage::UNRESISTABLE);
        let [rider, mason] = [("Rider", 500.0), ("Mason", 489.0)]
            .map(|(template, y)| game.spawn(template, Blue, (497.0, y)));
        game.order(rider, Enter { target });
        game.order(mason, Repair { target });
        for (ticks, is_done) in [(60, false), (300, has_gap)] {
            game.run(ticks);
            assert_eq!(
                [game.has(rider, status::CONTAINED), game.health(target) > 900.0],
                [is_done; 2]
            );
        }
        for unit in [rider, mason] {
            assert_eq!(game.refusals(unit), [refusal::UNREACHABLE][..usize::from(!has_gap)]);
        }
    }
}

#[test]
fn ropes_are_not_let_down_over_open_water() {
    let mut game = carriers("");
    game.paint((500.0, 0.0), (2000.0, 2000.0), Ground::Water);
    let chopper = game.spawn("Chopper", Blue, (400.0, 500.0));
    let riders: [_; 2] = load(&mut game, chopper, Blue);
    for x in [900.0, 540.0] {
        game.order(chopper, CombatDrop { target: Target::Point(Vec2::new(x, 500.0)) });
        game.run(150);
    }
    assert_eq!(game.refusals(chopper), [refusal::NO_GROUND_FOR_RIDERS]);
    assert_west(&game, &riders);
}

#[test]
fn a_factory_that_touches_a_wall_keeps_its_units_on_its_own_side() {
    let keys = "UnitCreatePoint = X:35 Y:0 Z:0; NaturalRallyPoint = X:60 Y:0 Z:0";
    let ini = child("Shed", "Wall", "DefaultProductionExitUpdate", keys)
        + &child("Mill", "Shed", "ProductionUpdate", "");
    for x in [520.0, 525.0, 530.0] {
        let mut game = super::game(&ini);
        (0..50).for_each(|n| _ = game.spawn("Wall", Red, (x, 20.0 + 40.0 * n as f32)));
        let mill = game.spawn("Mill", Blue, (480.0, 500.0));
        game.order(mill, Produce::new(game.id("Walker")));
        game.run(150);
        assert!(game.place(game.only("Walker")).x < x - 20.0, "with the wall at {x}");
    }
}

#[test]
fn a_fence_in_front_of_a_building_is_walked_round() {
    let mut game = carriers(
        "ChildObject Paling House\n Geometry = BOX\n GeometryMajorRadius = 1
         GeometryMinorRadius = 60\n End",
    );
    let target = game.spawn("Cottage", Blue, (500.0, 500.0));
    game.spawn("Paling", Nobody, (474.0, 500.0));
    let rider = game.spawn("Rider", Blue, (400.0, 500.0));
    game.order(rider, Enter { target });
    game.run_until(400, |game| game.has(rider, status::CONTAINED));
}
