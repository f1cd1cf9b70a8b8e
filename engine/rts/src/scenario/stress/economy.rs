//! Bases of the built-in pack that gather, build and produce, with no enemy.

use phalanx_core::NamedOrder;
use phalanx_core::prelude::*;

use super::battle::share;
use super::block::Plots;
use crate::scenario::file::{Map, Placement, Player, Scenario, Scheduled};

const TICKS: u32 = 900;
const PLOT: Vec2 = Vec2::new(520.0, 340.0);
const PLAYERS: u32 = 8;
/// A base has a builder, and the rest of these are harvesters.
const UNITS: u32 = 6;
/// What a base's orders cost, and a little more.
const MONEY: i64 = 3000;
/// The orders of the bases are spread over so many ticks.
const SPREAD: u32 = 90;

const STRUCTURES: [(&str, Vec2); 3] = [
    ("SupplyDepot", Vec2::new(-40.0, 80.0)),
    ("PowerPlant", Vec2::new(-200.0, -90.0)),
    ("MeridianBarracks", Vec2::new(100.0, -90.0)),
];

pub(super) fn economy(units: u32) -> Scenario {
    let count = units.div_ceil(UNITS).max(1);
    let (plots, name) =
        (Plots::new(count, PLOT, 100.0), |base: u32| format!("player{}", base % PLAYERS + 1));
    let money = MONEY * i64::from(count.div_ceil(PLAYERS));
    let players = (0..PLAYERS).map(|it| Player {
        name: name(it),
        alliance: Some(1),
        money,
        ..Player::default()
    });
    let map = Map { size: plots.map.into(), ..Map::default() };
    let mut scenario =
        Scenario { ticks: TICKS, map, players: players.collect(), ..Scenario::default() };
    for base in 0..count {
        let (middle, size) = (plots.middle(base), share(units, base..base + 1, count));
        let one = |template: &str, offset: Vec2| Placement {
            label: Some(format!("{template}{base}")),
            template: template.to_owned(),
            player: Some(name(base)),
            at: (middle + offset).into(),
            ..Placement::default()
        };
        scenario.objects.extend(STRUCTURES.map(|(template, offset)| one(template, offset)));
        scenario.objects.extend([
            Placement { player: None, ..one("SupplyPile", Vec2::new(-200.0, 80.0)) },
            Placement { count: size.min(1), ..one("MeridianBuilder", Vec2::new(-100.0, -20.0)) },
            Placement {
                count: size.saturating_sub(1),
                area: (150.0, 0.0),
                ..one("Harvester", Vec2::new(-120.0, 25.0))
            },
        ]);
        let make = |order: &str, template: &str| {
            NamedOrder::new(order).with("template", template.to_owned())
        };
        let build = (
            "MeridianBuilder",
            make("Build", "Bunker").with("at", middle + Vec2::new(-70.0, -90.0)),
        );
        let train =
            std::iter::repeat_n(("MeridianBarracks", make("Produce", "MeridianRifleman")), 4);
        scenario.orders.extend(train.chain([build]).map(|(maker, order)| Scheduled {
            tick: base % SPREAD,
            who: format!("{maker}{base}"),
            queued: false,
            order,
        }));
    }
    scenario
}
