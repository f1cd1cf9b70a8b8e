//! A whole match of computer players, on a generated map.

use phalanx_content::Problem;
use phalanx_core::Content;
use phalanx_core::prelude::*;

use crate::generator::FairMap;
use crate::model::{Cargo, Faction, Stock};
use crate::scenario::file::{Map, Player, Scenario, Victory};

/// It stops after so many milliseconds, if nobody has won by then.
const LONGEST: u32 = 90 * 60 * 1000;

/// A match in the fog between computers called `player1`, `player2` and so on, each for itself. They
/// take the content's playable factions in turn, and the map has the content's richest supplies.
///
/// ```
/// let content = phalanx_rts::registry().load(&[phalanx_content::Layer::builtin()]);
/// let scenario = phalanx_rts::scenario::bot_match(3, 1, &content)?;
/// assert_eq!(scenario.players[2].faction.as_deref(), Some("FactionCinder"));
/// # Ok::<(), phalanx_content::Problem>(())
/// ```
pub fn bot_match(players: u32, map_seed: u64, content: &Content) -> Result<Scenario, Problem> {
    let is_playable = |name: &&str| {
        let faction = content.find::<Faction>(name).and_then(|id| content.definition(id));
        faction.is_some_and(|it| it.playable_side && !it.is_observer)
    };
    let factions: Vec<_> = content.names::<Faction>().filter(is_playable).collect();
    if factions.is_empty() {
        return Err(Problem::error(
            "the content has no `PlayerTemplate` with `PlayableSide = Yes`",
        ));
    }
    let held = |it: &Template| {
        Some(u64::from(it.part::<Stock>()?.0) * u64::from(it.facet::<Cargo>()?.amount))
    };
    let supply = content
        .templates()
        .iter()
        .rev()
        .filter_map(|it| Some((held(it)?, it.name())))
        .max_by_key(|it| it.0);
    let map =
        FairMap { supply: supply.map(|it| it.1.to_owned()), ..FairMap::new(players, map_seed) };
    let player = |(number, faction): (u32, &&str)| Player {
        name: format!("player{number}"),
        faction: Some((*faction).to_owned()),
        money: Player::USUAL_MONEY,
        computer: true,
        start: Some(number),
        ..Player::default()
    };
    Ok(Scenario {
        ticks: content.scale().milliseconds(LONGEST).0,
        victory: Victory::KeyObjects,
        fog: true,
        players: (1..=players.min(*FairMap::PLAYERS.end()))
            .zip(factions.iter().cycle())
            .map(player)
            .collect(),
        map: Map { generate: Some(map), ..Map::default() },
        ..Scenario::default()
    })
}
