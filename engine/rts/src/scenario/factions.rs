//! Gives a player what its faction starts with.

use phalanx_core::prelude::*;

use phalanx_core::Error;

use crate::fog::Fog;
use crate::map::{Start, site_heading};
use crate::model::{
    Completed, Faction, Factions, GrantScience, MatchSettings, career, cruise_height, faction_of,
    serial,
};
use crate::paths::Places;

/// Makes a faction a player's, with its sciences and points. Money is the caller's to give.
pub fn join_faction(
    simulation: &mut Simulation,
    team: Team,
    faction: Id<Faction>,
) -> Result<(), Error> {
    let content = simulation.content().clone();
    let definition = content.definition(faction).ok_or(Error::Invalid("faction"))?;
    simulation.modules_mut().request::<Factions>()?.0.insert(team, faction);
    for &science in definition.intrinsic_sciences.iter().flatten() {
        GrantScience { team, science }.apply(simulation);
    }
    career::give_points(simulation, team, definition.intrinsic_science_purchase_points);
    career::earn(simulation, team, 0);
    Ok(())
}

/// Puts the building and the units of a player's [faction](join_faction) at a start.
pub fn found_base(simulation: &mut Simulation, team: Team, start: Start) -> Result<(), Error> {
    let content = simulation.content().clone();
    let faction = faction_of(simulation, team).and_then(|it| content.definition(it));
    let faction = faction.ok_or(Error::Invalid("team, since it has no faction"))?;
    let mut reach = 2.0 * content.scale().cell;
    if let Some(building) = faction.starting_building.and_then(|it| content.template(it)) {
        let at = start.at.extend(simulation.view().height(start.at));
        let spawn =
            Spawn::new(building.id(), at).team(team).facing(site_heading(building, Vec2::ZERO));
        let id = simulation.spawn(spawn)?;
        crate::map::Map::settle(simulation, id);
        serial::send(simulation, id, Completed);
        reach = building.geometry().sphere_radius();
    }
    let middle = start.rally.unwrap_or(start.at - Vec2::Y * reach / 2.0);
    let mut random = simulation.random(team.index() as u64);
    for unit in faction.units().filter_map(|it| content.template(it)) {
        let world = simulation.view();
        let places = Places::of(world, unit, team);
        let is_free = |&at: &Vec2| {
            places.find(at, start.rally.unwrap_or(start.at)) == Some(at)
                && !world.near(at, unit.radius()).touching().living().any(|it| it.team() == team)
        };
        let drawn: Vec<_> = (0..32)
            .map(|_| middle + random.direction() * reach * random.between(0.7, 1.3))
            .collect();
        let at = drawn
            .iter()
            .copied()
            .find(is_free)
            .or_else(|| places.find(drawn[0], start.at))
            .unwrap_or(middle);
        let at = at.extend(world.height(at) + cruise_height(unit));
        simulation.spawn(Spawn::new(unit.id(), at).team(team))?;
    }
    Ok(())
}

/// Lifts the shroud for the players with a faction, if the content's matches have none.
pub(super) fn lift_shroud(simulation: &mut Simulation) -> Result<(), Error> {
    if simulation.content().globals::<MatchSettings>().is_some_and(|it| !it.0.use_shroud) {
        let mut fog = std::mem::take(simulation.modules_mut().request::<Fog>()?);
        for (team, _) in
            simulation.teams().players().filter(|it| faction_of(simulation, it.0).is_some())
        {
            fog.explore_all(team, simulation);
        }
        *simulation.modules_mut().request()? = fog;
    }
    Ok(())
}
