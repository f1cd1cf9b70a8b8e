//! How each player is doing.

use phalanx_core::Resource;
use phalanx_core::prelude::*;

use crate::model::{Power, Score, is_defeated, power_of, resource, score_of};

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
    /// What it has of each other resource that is declared, by name.
    pub resources: Vec<(String, i64)>,
    /// Its supply of power minus its demand.
    pub power: i64,
    /// Whether it has lost.
    pub defeated: bool,
    /// What it has built, lost and destroyed.
    pub score: Score,
}

/// The standing of each player, in the order they were added.
pub fn standings(simulation: &Simulation) -> Vec<Standing> {
    let all = (0..).map(Id::from_index).zip(simulation.content().names::<Resource>());
    let others = all.filter(|&(id, _)| id != resource::MONEY);
    let standing = |(team, player): (Team, &phalanx_core::Player)| {
        let Power { supply, demand } = power_of(simulation, team);
        Standing {
            name: player.name().to_owned(),
            alliance: player.alliance(),
            money: player.amount(resource::MONEY),
            resources: others
                .clone()
                .map(|(id, name)| (name.to_owned(), player.amount(id)))
                .collect(),
            power: supply - demand,
            defeated: is_defeated(simulation, team),
            score: score_of(simulation, team),
        }
    };
    simulation.teams().players().map(standing).collect()
}
