//! Gives players their starts, and moves what is placed from there.

use std::borrow::Cow;

use phalanx_core::Error;
use phalanx_core::prelude::*;

use super::file::{Placement, Scenario};
use crate::map::{MapLayout, Starts};
use crate::model::faction_of;

/// A scenario's placements, all measured from the origin. One whose owner has no start keeps its
/// `from_start`.
pub(super) fn resolve<'a>(scenario: &'a Scenario, map: Option<&MapLayout>) -> Cow<'a, [Placement]> {
    let start_of = |placement: &Placement| {
        let owner = scenario.players.iter().find(|it| Some(&it.name) == placement.player.as_ref());
        map?.start(owner?.start?)
    };
    let mut placements = Cow::from(&scenario.objects);
    for (index, placement) in scenario.objects.iter().enumerate().filter(|(_, it)| it.from_start) {
        if let Some(start) = start_of(placement) {
            let moved = &mut placements.to_mut()[index];
            (moved.at, moved.from_start) = ((start.at + Vec2::from(moved.at)).into(), false);
        }
    }
    placements
}

/// Has a simulation remember the starts, and which team took each.
pub(super) fn remember(
    map: &MapLayout,
    taken: Vec<(Team, u32)>,
    simulation: &mut Simulation,
) -> Result<(), Error> {
    *simulation.modules_mut().request()? = Starts { all: map.starts.clone(), taken };
    Ok(())
}

/// Gives a start to each player who needs one and chose none. Allies get starts near each other, and
/// far from the rest.
pub(super) fn deal(map: &MapLayout, taken: &mut Vec<(Team, u32)>, simulation: &Simulation) {
    let teams = simulation.teams();
    for (team, _) in teams.players().filter(|it| faction_of(simulation, it.0).is_some()) {
        if taken.iter().any(|it| it.0 == team) {
            continue;
        }
        let free: Vec<_> =
            map.starts.iter().filter(|start| taken.iter().all(|it| it.1 != start.number)).collect();
        let placed =
            taken.iter().filter_map(|&(owner, number)| Some((owner, map.start(number)?.at)));
        let ally = placed.clone().find(|it| teams.relation(team, it.0) == Relation::Ally);
        let merit = |at: Vec2| {
            ally.map_or_else(
                || placed.clone().map(|it| it.1.distance(at)).sum(),
                |it| -it.1.distance(at),
            )
        };
        let start = match taken.is_empty() {
            true => simulation.random(0).pick(&free),
            false => free.iter().min_by(|a, b| merit(b.at).total_cmp(&merit(a.at))),
        };
        taken.extend(start.map(|it| (team, it.number)));
    }
}
