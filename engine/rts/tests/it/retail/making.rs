//! Whatever is offered can be had.

use std::collections::BTreeSet;

use super::catalog::{BUILDERS, made_from};
use super::{CONTENT, game};
use crate::support::*;

/// A rich Blue that knows every science, and has one of each of its faction's structures.
fn late_game(builder: &'static str) -> Game {
    let mut game = game(3000.0);
    game.fund(Blue, 10_000_000);
    for science in CONTENT.names::<Science>() {
        game.teach(game.team(Blue), game.id(science));
    }
    let is_structure = |name: &&str| {
        CONTENT.template(game.id(name)).unwrap().part::<Flags<Kind>>().unwrap().has(kind::STRUCTURE)
    };
    let structures: Vec<_> = made_from(builder).into_iter().filter(is_structure).collect();
    for (index, name) in structures.into_iter().chain(["ChinaPowerPlant"; 12]).enumerate() {
        game.spawn(
            name,
            Blue,
            [index % 7, index / 7].map(|steps| 300.0 + 400.0 * steps as f32).into(),
        );
    }
    game.run(2);
    game
}

/// Whether Blue has a finished object of a template, or of one of its variations.
fn count(game: &Game, id: TemplateId) -> usize {
    let alike = CONTENT.template(id).unwrap().variations().iter().chain([&id]);
    let all = alike.flat_map(|&each| game.sim.objects_of(each));
    all.filter(|&it| !game.has(it, status::UNDER_CONSTRUCTION)).count()
}

/// Orders an item from a new maker, and tells what became of it if it did not come.
fn failure(game: &mut Game, maker: &str, item: Item) -> Option<String> {
    let maker = game.spawn(maker, Blue, (2600.0, 2600.0));
    game.run(2);
    let (name, has_come) = match item {
        Item::Unit(id) | Item::Structure(id) => {
            // Of some a player may have only one.
            for other in game.sim.objects_of(id).into_iter().filter(|&it| it != maker) {
                game.sim.remove(other).unwrap();
            }
            game.run(1);
            let before = count(game, id);
            match item {
                Item::Unit(_) => game.click(maker, Produce::new(id)),
                _ => game.click(maker, Build::new(id, Vec2::new(2400.0, 2600.0))),
            }
            (CONTENT.name(id), game.comes_to(150, |game| count(game, id) > before))
        }
        Item::Upgrade(upgrade) => {
            game.click(maker, Research { upgrade });
            // Some replace the object.
            let is_held = |game: &Game| {
                game.sim.teams().get(game.team(Blue)).upgrades().has(upgrade)
                    || game.has(maker, upgrade)
                    || !game.exists(maker)
            };
            (CONTENT.name(upgrade), game.comes_to(150, is_held))
        }
    };
    (!has_come).then(|| format!("{name} {:?}", game.refusals(maker)))
}

#[test]
#[ignore = "needs PHALANX_GENERALS_INI"]
fn every_unit_structure_and_upgrade_on_a_button_can_be_had() {
    let (mut failures, mut tried) = (BTreeSet::new(), 0);
    for builder in BUILDERS {
        let mut game = late_game(builder);
        game.sim.record_all(false);
        game.sim.record::<Refused>(true);
        let (start, mut seen) = (game.sim.checkpoint().unwrap(), Vec::new());
        for maker in made_from(builder) {
            game.sim.restore(&start).unwrap();
            let sample = game.spawn(maker, Blue, (2600.0, 2600.0));
            game.run(2);
            for offer in offers(&game.sim, sample) {
                if !seen.contains(&offer.item) {
                    seen.push(offer.item);
                    game.sim.restore(&start).unwrap();
                    game.forget();
                    failures.extend(
                        failure(&mut game, maker, offer.item).map(|it| format!("{maker}: {it}")),
                    );
                }
            }
        }
        tried += seen.len();
    }
    assert!(tried > 500, "{tried}");
    // Its own `Buildable` says so.
    let expected = r#"AmericaBarracks: AmericaInfantryBiohazardTech ["that cannot be built"]"#;
    assert_eq!(Vec::from_iter(failures), [expected]);
}
