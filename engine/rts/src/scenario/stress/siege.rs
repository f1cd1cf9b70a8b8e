//! Walled forts of the built-in pack, each stormed from two sides.

use phalanx_core::NamedOrder;
use phalanx_core::prelude::*;

use super::battle::{PLAYERS, share, two_sides};
use super::block::Plots;
use crate::scenario::file::{Map, Placement, Scenario, Scheduled};

const TICKS: u32 = 900;
const PLOT: Vec2 = Vec2::new(820.0, 340.0);
/// The side of the bunkers that make up a wall, and how many make one side.
const BRICK: f32 = 30.0;
const BRICKS: u32 = 6;
/// How many units are in and around one fort.
const UNITS: u32 = 100;

/// The templates, with their share of those units, and their distance from the middle of the fort.
const ATTACKERS: [(&str, u32, f32); 3] =
    [("CinderRaider", 18, 230.0), ("CinderTank", 14, 290.0), ("CinderRocketeer", 8, 350.0)];

pub(super) fn siege(units: u32) -> Scenario {
    let count = (units.saturating_add(UNITS / 2) / UNITS).max(1);
    let plots = Plots::new(count, PLOT, 100.0);
    let mut scenario = two_sides(Map { size: plots.map.into(), ..Map::default() }, TICKS);
    scenario.players[0].power = u32::MAX;
    for fort in 0..count {
        let (middle, size) = (plots.middle(fort), share(units, fort..fort + 1, count));
        let line = |template: &str, side: usize, offset: Vec2, count, area: Vec2| Placement {
            template: template.to_owned(),
            player: Some(PLAYERS[side].to_owned()),
            at: (middle + offset).into(),
            count,
            area: area.into(),
            ..Placement::default()
        };
        let length = BRICK * BRICKS as f32;
        for out in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let offset = (out * length + out.perp() * BRICK) / 2.0;
            scenario.objects.push(line("Bunker", 0, offset, BRICKS, out.perp().abs() * length));
        }
        scenario.objects.push(line("GunTower", 0, Vec2::ZERO, 1, Vec2::ZERO));

        let mut taken = 0;
        let mut take = |parts: u32| {
            taken += parts;
            share(size, taken - parts..taken, UNITS)
        };
        for (side, out) in [("east", Vec2::X), ("west", Vec2::NEG_X)] {
            let who = format!("{side}{fort}");
            scenario.objects.extend(ATTACKERS.map(|(template, parts, far)| Placement {
                label: Some(who.clone()),
                facing: if out == Vec2::X { 180.0 } else { 0.0 },
                ..line(template, 1, out * far, take(parts), Vec2::new(56.0, 240.0))
            }));
            scenario.objects.push(line(
                "MeridianRifleman",
                0,
                out * 45.0,
                take(10),
                Vec2::new(30.0, 120.0),
            ));
            let order = NamedOrder::new("AttackMove").with("to", middle + out * 25.0);
            scenario.orders.push(Scheduled { tick: 0, who, queued: false, order });
        }
    }
    scenario
}
