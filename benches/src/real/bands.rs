//! A battle of Zero Hour's units: pairs of squads, tiled over the map, attack-move into each other.

use phalanx::NamedOrder;
use phalanx::math::Vec2;
use phalanx::rts::scenario::{Map, Placement, Player, Scenario, Scheduled};

const PLAYERS: [&str; 2] = ["china", "gla"];
/// The templates of each player.
const TEMPLATES: [[&str; 4]; 2] = [
    [
        "ChinaInfantryRedguard",
        "ChinaInfantryTankHunter",
        "ChinaTankBattleMaster",
        "ChinaTankGattling",
    ],
    ["GLAInfantryRebel", "GLAInfantryTunnelDefender", "GLATankMarauder", "GLAVehicleQuadCannon"],
];
const SQUAD: u32 = 50;
/// What a squad is spread over.
const GROUND: Vec2 = Vec2::new(400.0, 200.0);
const MARGIN: f32 = 200.0;

pub(super) fn scenario(units: u32) -> Scenario {
    let pairs = (units / (2 * SQUAD)).max(1);
    let columns = (pairs as f32 * GROUND.y / (2.0 * GROUND.x)).sqrt().ceil() as u32;
    let extent = Vec2::new(2.0 * columns as f32, pairs.div_ceil(columns) as f32) * GROUND;
    let player = |name: &str| Player { name: name.to_owned(), ..Player::default() };
    let mut scenario = Scenario {
        ticks: 300,
        map: Map { size: (extent + 2.0 * MARGIN).into(), ..Map::default() },
        players: PLAYERS.map(player).into(),
        ..Scenario::default()
    };
    for (pair, side) in (0..pairs).flat_map(|pair| [(pair, 0), (pair, 1)]) {
        let (row, column) = (pair / columns, pair % columns);
        let post =
            |side| (Vec2::new((2 * column + side) as f32, row as f32) + 0.5) * GROUND + MARGIN;
        let (player, templates) = (PLAYERS[side as usize], TEMPLATES[side as usize]);
        let label = format!("{player}{pair}");
        scenario.objects.push(Placement {
            label: Some(label.clone()),
            // Every template meets every other.
            template: templates[(row + side * column) as usize % templates.len()].to_owned(),
            player: Some(player.to_owned()),
            at: post(side).into(),
            facing: 180.0 * side as f32,
            count: SQUAD.min(units / 2),
            area: GROUND.into(),
            ..Placement::default()
        });
        let order = NamedOrder::new("AttackMove").with("to", post(1 - side));
        scenario.orders.push(Scheduled { tick: 0, who: label, queued: false, order });
    }
    scenario
}
