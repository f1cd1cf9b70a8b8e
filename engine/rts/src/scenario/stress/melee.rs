//! The open battle, for any templates.

use phalanx_core::prelude::*;
use phalanx_core::{Content, NamedOrder};

use super::battle::{COMPANY, TICKS, fields, share, size};
use super::block::{Block, Figure, Plots};
use crate::scenario::file::{Map, Placement, Player, Scenario, Scheduled};

const PLAYERS: [&str; 2] = ["blue", "red"];
/// How many templates a company has.
const MIXED: usize = 4;
/// How many units of the middle size stand abreast.
const ABREAST: f32 = 10.0;

/// Companies take the templates in turn, and the two on a field have the same.
pub(super) fn melee(units: u32, roster: &[&Template], content: &Content) -> Scenario {
    let figures: Vec<_> = roster.iter().map(|it| Figure::of(it, content)).collect();
    let middling = |measure: fn(&Figure<'_>) -> f32| {
        let mut all: Vec<_> = figures.iter().map(measure).collect();
        all.sort_by(f32::total_cmp);
        all[(all.len() - 1) / 2]
    };
    let (width, mixed) = (ABREAST * middling(|it| it.pitch), MIXED.min(figures.len()) as u32);
    // They are just out of range, so that the fight begins soon whatever their speed.
    let gap = 1.2 * middling(|it| it.range) + width / ABREAST;
    let company = |field: u32, size: u32| {
        let figure = |line| figures[(field * mixed + line) as usize % figures.len()];
        Block::new((0..mixed).map(|line| (figure(line), share(size, line..line + 1, mixed))), width)
    };
    let count = fields(units);
    let fullest = units.div_ceil(2 * count).max(COMPANY);
    let depth = (0..count.min(figures.len() as u32))
        .map(|field| company(field, fullest).depth())
        .fold(0.0, f32::max);
    let plots = Plots::new(count, Vec2::new(gap + 2.2 * depth, 1.1 * width), width);

    let players =
        PLAYERS.map(|name| Player { name: name.to_owned(), power: u32::MAX, ..Player::default() });
    let map = Map { size: plots.map.into(), ..Map::default() };
    let mut scenario =
        Scenario { ticks: TICKS, map, players: players.into(), ..Scenario::default() };
    for (field, side) in (0..count).flat_map(|field| [(field, 0), (field, 1)]) {
        // Every other column is mirrored, so that a company has friends at its back.
        let forward =
            if (plots.column(field) + side).is_multiple_of(2) { Vec2::X } else { Vec2::NEG_X };
        let (middle, player) = (plots.middle(field), PLAYERS[side as usize]);
        let (who, block) = (format!("{player}{field}"), company(field, size(units, field, side)));
        let owned =
            |line| Placement { label: Some(who.clone()), player: Some(player.to_owned()), ..line };
        scenario.objects.extend(block.placements(middle - forward * gap / 2.0, forward).map(owned));
        if block.depth() > 0.0 {
            let order =
                NamedOrder::new("AttackMove").with("to", middle + forward * (gap / 2.0 + depth));
            scenario.orders.push(Scheduled { tick: 0, who, queued: false, order });
        }
    }
    scenario
}
