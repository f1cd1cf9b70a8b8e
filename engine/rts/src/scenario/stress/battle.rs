//! The built-in battle.
//!
//! The map is tiled with fields, in each of which two companies advance on each other. A larger
//! battle has more fields, so the density and the share of units that fight stay the same.

use phalanx_core::NamedOrder;
use phalanx_core::math::Vec2;

use crate::scenario::file::{Map, Placement, Player, Scenario, Scheduled, Veterancy};

pub(super) const TICKS: u32 = 300;
const FIELD: Vec2 = Vec2::new(680.0, 240.0);
const MARGIN: f32 = 200.0;
/// The number of units that a company is nearest to.
pub(super) const COMPANY: u32 = 50;
/// How far the centre of a company is behind the middle of its field.
pub(super) const DEPTH: f32 = 180.0;
pub(super) const PLAYERS: [&str; 2] = ["meridian", "cinder"];

/// One line of a company.
struct Line {
    /// For each player.
    templates: [&'static str; 2],
    /// Which of a full company's units stand in it.
    units: std::ops::Range<u32>,
    /// How far its centre is behind the middle of the field.
    behind: f32,
    depth: f32,
    /// Which half of the field's width it fills. Soldiers and tanks each lead one, so both are hit.
    wing: Vec2,
    veterancy: Veterancy,
}

const LINES: [Line; 4] = [
    Line {
        templates: ["MeridianRifleman", "CinderRaider"],
        units: 0..26,
        behind: 105.0,
        depth: 90.0,
        wing: Vec2::NEG_Y,
        veterancy: Veterancy::Regular,
    },
    Line {
        templates: ["MeridianLancer", "CinderRocketeer"],
        units: 26..36,
        behind: 195.0,
        depth: 20.0,
        wing: Vec2::Y,
        veterancy: Veterancy::Regular,
    },
    Line {
        templates: ["MeridianTank", "CinderTank"],
        units: 36..46,
        behind: 120.0,
        depth: 110.0,
        wing: Vec2::Y,
        veterancy: Veterancy::Regular,
    },
    Line {
        templates: ["MeridianHowitzer", "CinderLauncher"],
        units: 46..COMPANY,
        behind: 270.0,
        depth: 60.0,
        wing: Vec2::NEG_Y,
        veterancy: Veterancy::Veteran,
    },
];

/// A battle of exactly `units` units from the [built-in pack](phalanx_content::Layer::builtin).
pub fn battle(units: u32) -> Scenario {
    let fields = fields(units);
    let columns = (fields as f32 * FIELD.y / FIELD.x).sqrt().ceil() as u32;
    let extent = Vec2::new(columns as f32, fields.div_ceil(columns) as f32) * FIELD;
    let map = Map { size: (extent + 2.0 * MARGIN).into(), ..Map::default() };
    let mut scenario = two_sides(map, TICKS);
    for company in 0..2 * fields {
        let (field, side) = (company / 2, company % 2);
        let (row, column) = (field / columns, field % columns);
        let middle = (Vec2::new(column as f32, row as f32) + 0.5) * FIELD + MARGIN;
        // Every other column is mirrored, so that a company has friends at its back.
        let forward = if (column + side) % 2 == 0 { Vec2::X } else { Vec2::NEG_X };
        let (size, to) = (size(units, field, side), middle + forward * FIELD.x / 2.0);
        Company { side: side as usize, field, size, middle, forward, to }.deploy(&mut scenario);
    }
    scenario
}

/// The templates that it needs.
pub(super) fn templates() -> impl Iterator<Item = &'static str> {
    LINES.iter().flat_map(|line| line.templates)
}

/// A scenario with the two players, and nothing on its map yet.
pub(super) fn two_sides(map: Map, ticks: u32) -> Scenario {
    let player = |name: &str| Player { name: name.to_owned(), ..Player::default() };
    Scenario { ticks, map, players: PLAYERS.map(player).into(), ..Scenario::default() }
}

/// How many companies each side has.
pub(super) fn fields(units: u32) -> u32 {
    (units.saturating_add(COMPANY) / (2 * COMPANY)).max(1)
}

/// How many of the units are in one company.
pub(super) fn size(units: u32, field: u32, side: u32) -> u32 {
    let company = 2 * field + side;
    share(units, company..company + 1, 2 * fields(units))
}

pub(super) struct Company {
    pub(super) side: usize,
    pub(super) field: u32,
    pub(super) size: u32,
    /// Its lines stand behind this.
    pub(super) middle: Vec2,
    pub(super) forward: Vec2,
    /// Where it is sent.
    pub(super) to: Vec2,
}

impl Company {
    pub(super) fn deploy(&self, scenario: &mut Scenario) {
        let player = PLAYERS[self.side];
        let label = format!("{player}{}", self.field);
        scenario.objects.extend(LINES.iter().map(|line| Placement {
            label: Some(label.clone()),
            template: line.templates[self.side].to_owned(),
            player: Some(player.to_owned()),
            at: (self.middle - self.forward * line.behind + line.wing * FIELD.y / 4.0).into(),
            facing: if self.forward == Vec2::X { 0.0 } else { 180.0 },
            veterancy: line.veterancy,
            count: share(self.size, line.units.clone(), COMPANY),
            area: (line.depth, FIELD.y / 2.0),
            ..Placement::default()
        }));
        let order = NamedOrder::new("AttackMove").with("to", self.to);
        scenario.orders.push(Scheduled { tick: 0, who: label, queued: false, order });
    }
}

/// How many of `total` fall to some of `whole` equal parts. The shares of all parts add up exactly.
pub(super) fn share(total: u32, parts: std::ops::Range<u32>, whole: u32) -> u32 {
    let before = |part: u32| (u64::from(total) * u64::from(part)).div_ceil(whole.into()) as u32;
    before(parts.end) - before(parts.start)
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_has_exactly_the_units_asked_for() {
        for units in (0..400).chain([12_345, 100_000]) {
            let placed: u32 = super::battle(units).objects.iter().map(|line| line.count).sum();
            assert_eq!(placed, units);
        }
    }
}
