//! Prices in several resources.

use crate::modifiers::changes;
use crate::support::*;

const NAMES: [&str; 3] = ["MONEY", "WOOD", "STONE"];

fn with(more: &str, amounts: [i64; 3]) -> Game {
    let mut game = changes(more);
    for (name, amount) in NAMES.into_iter().zip(amounts) {
        game.sim.deposit(game.team(Blue), game.id(name), amount);
    }
    game
}

fn stock(game: &Game) -> [i64; 3] {
    NAMES.map(|name| game.sim.teams().get(game.team(Blue)).amount(game.id(name)))
}

fn build(game: &mut Game) -> ObjectId {
    let mason = game.spawn("Mason", Blue, (100.0, 100.0));
    game.order(mason, Build::new(game.id("Hall"), Vec2::new(160.0, 100.0)));
    game.run(1);
    mason
}

#[test]
fn nothing_is_paid_unless_all_can_be() {
    let mut game = with("", [100, 30, 19]);
    let mason = build(&mut game);
    assert_eq!(game.told::<Refused>(mason, "code"), ["NOT_ENOUGH_RESOURCES"]);
    assert_eq!((stock(&game), game.all("Hall").len()), ([100, 30, 19], 0));
}

#[test]
fn a_site_pays_everything_back_and_a_structure_a_share() {
    for (ticks, back) in [(1, [100, 30, 20]), (150, [50, 15, 10])] {
        let mut game = with("GameData\n SellPercentage = 50%\n End", [100, 30, 20]);
        build(&mut game);
        assert_eq!(stock(&game), [0; 3]);
        game.run(ticks);
        game.order(game.only("Hall"), Sell);
        game.run(181);
        assert_eq!(stock(&game), back);
    }
}

#[test]
fn units_and_research_are_charged_and_refunded() {
    let mut game = with("Upgrade Lore\n Cost = STONE 7\n BuildTime = 9\n End", [0, 25, 7]);
    let hall = game.spawn("Hall", Blue, (100.0, 100.0));
    (0..3).for_each(|_| game.order(hall, Produce::new(game.id("Peasant"))));
    game.order(hall, Research { upgrade: game.id("Lore") });
    game.run(1);
    assert_eq!((stock(&game), game.refusals(hall).len()), ([0, 5, 0], 1));
    game.order(hall, Cancel);
    game.run(40);
    assert_eq!(stock(&game), [0, 5, 7]);
    game.kill(hall);
    assert_eq!((stock(&game), game.all("Peasant").len()), ([0, 15, 7], 1));
}

#[test]
fn a_load_goes_to_a_centre_that_takes_its_resource() {
    let quarry = child("Quarry", "House", "SupplyCenterDockUpdate", "Resources = NONE +STONE");
    let mut game = with(&quarry, [0; 3]);
    game.spawn("Grove", Nobody, (200.0, 200.0));
    game.spawn("Quarry", Blue, (200.0, 280.0));
    game.spawn("Hall", Blue, (400.0, 200.0));
    let porter = game.spawn("Porter", Blue, (250.0, 200.0));
    game.run_until(400, |game| stock(game) != [0; 3]);
    assert!(game.distance(porter, (400.0, 200.0)) < 50.0);
    game.run(600);
    assert_eq!(stock(&game), [0, 20, 0]);
}

#[test]
fn a_price_names_its_resources() {
    let content = load("Object Hut\n Cost = 30\n End\n Object Barn\n Cost = WOD 30\n End");
    let problems = content.diagnostics().to_string();
    assert!(problems.contains("`WOOD 30`") && problems.contains("WOD"), "{problems}");
}
