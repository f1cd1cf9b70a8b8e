//! How each player is doing.

use phalanx_core::prelude::*;

use super::victory::{is_defeated, living_owner};
use crate::{Traits, resource, status};

/// A player's position in a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The player's name.
    pub name: String,
    /// The number of its alliance.
    pub alliance: u32,
    /// Its money.
    pub money: i64,
    /// Its supply of power minus its demand.
    pub power: i64,
    /// Whether it has lost.
    pub defeated: bool,
}

/// The standing of each player, in the order they were added. This visits every object.
pub fn standings(simulation: &Simulation) -> Vec<Standing> {
    let mut power = [0; 1 << u8::BITS];
    for (team, energy) in simulation.objects().filter_map(|id| energy(simulation, id)) {
        power[team.index()] += i64::from(energy);
    }
    let standing = |(team, player): (Team, &phalanx_core::Player)| Standing {
        name: player.name().to_owned(),
        alliance: player.alliance(),
        money: player.amount(resource::MONEY),
        power: power[team.index()],
        defeated: is_defeated(simulation, team),
    };
    simulation.teams().players().map(standing).collect()
}

/// A disabled producer gives nothing, but a disabled consumer still draws.
fn energy(simulation: &Simulation, object: ObjectId) -> Option<(Team, i32)> {
    let energy = simulation.template_of(object)?.facet::<Traits>()?.energy_production;
    let flags = simulation.get::<Flags<Status>>(object)?;
    let idle = flags.has(status::UNDER_CONSTRUCTION) || (energy > 0 && flags.has(status::DISABLED));
    Some((living_owner(simulation, object)?, if idle { 0 } else { energy }))
}
