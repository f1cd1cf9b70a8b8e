//! Rough ground, which each unit crosses to a goal of its own.

use phalanx_core::prelude::*;
use phalanx_core::{Content, NamedOrder, Random};

use super::battle::TICKS;
use super::block::{Figure, Plots};
use crate::scenario::file::{Map, Placement, Player, Rect, Scenario, Scheduled};

const PLAYER: &str = "travellers";
/// A plot has so many units along each side of its middle, and two obstacles around that.
const ABREAST: u32 = 4;
/// A goal is up to so many plots away along each axis.
const REACH: f32 = 8.0;
/// There are at least so many plots, so that a few units still have far to go.
const LEAST_PLOTS: u32 = 36;

pub(super) fn trips(units: u32, roster: &[&Template], content: &Content) -> Scenario {
    let pitch =
        roster.iter().map(|it| Figure::of(it, content).pitch).fold(content.scale().cell, f32::max);
    let (camp, count) =
        (ABREAST as f32 * pitch, units.div_ceil(ABREAST * ABREAST).max(LEAST_PLOTS));
    let (plots, mut random) =
        (Plots::new(count, Vec2::splat(2.0 * camp), camp), Random::keyed(&[]));
    let mut map = Map { size: plots.map.into(), ..Map::default() };
    for middle in (0..count).map(|plot| plots.middle(plot)) {
        // Each runs along part of one side, so no plot is ever closed.
        for (rects, along) in [(&mut map.cliffs, Vec2::X), (&mut map.water, Vec2::Y)] {
            let (start, length) = (random.between(-1.0, -0.5), random.between(0.7, 1.2));
            let from = middle + (along * start + along.perp() * 0.75) * camp;
            rects.push(Rect {
                from: from.into(),
                to: (from + (along * length + along.perp() * 0.25) * camp).into(),
            });
        }
    }

    let player = Player { name: PLAYER.to_owned(), power: u32::MAX, ..Player::default() };
    let mut scenario = Scenario { ticks: TICKS, map, players: vec![player], ..Scenario::default() };
    for (unit, template) in (0..units).zip(roster.iter().cycle()) {
        let (middle, seat) = (plots.middle(unit % count), unit / count);
        let offset = (Vec2::new((seat % ABREAST) as f32, (seat / ABREAST) as f32) + 0.5) * pitch
            - camp / 2.0;
        let away = Vec2::from([(); 2].map(|()| random.between(-REACH, REACH).round())) * 2.0 * camp;
        // What would be off the map is folded back onto it.
        let span = plots.map - 4.0 * camp;
        let goal = (span - (span - (middle + away - 2.0 * camp).abs()).abs()).abs() + 2.0 * camp;
        let who = format!("unit{unit}");
        scenario.objects.push(Placement {
            label: Some(who.clone()),
            template: template.name().to_owned(),
            player: Some(PLAYER.to_owned()),
            at: (middle + offset).into(),
            ..Placement::default()
        });
        let order = NamedOrder::new("Move").with("to", goal + offset);
        scenario.orders.push(Scheduled { tick: 0, who, queued: false, order });
    }
    scenario
}
