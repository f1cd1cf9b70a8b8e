//! Where players start.

use phalanx_core::prelude::*;

/// A place on a map for a player's base.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Start {
    /// What a scenario calls it. The first is 1.
    pub number: u32,
    /// Where the first building goes.
    pub at: Vec2,
    /// Where the first units go, if not around the building.
    pub rally: Option<Vec2>,
}

impl Start {
    /// A start with no rally point.
    pub fn new(number: u32, at: Vec2) -> Self {
        Self { number, at, rally: None }
    }
}

/// The world module that remembers a map's starts, and who took them.
#[derive(State, Clone, Debug, Default)]
pub struct Starts {
    pub(crate) all: Vec<Start>,
    /// A player, and the number of its start.
    pub(crate) taken: Vec<(Team, u32)>,
}

impl WorldModule<Simulation> for Starts {}

impl Starts {
    /// All starts of a simulation's map, by number.
    pub fn all(simulation: &Simulation) -> &[Start] {
        simulation.modules().get::<Self>().map_or(&[], |starts| &starts.all)
    }

    /// The start that the scenario gave a player.
    pub fn of(simulation: &Simulation, team: Team) -> Option<Start> {
        let Self { all, taken } = simulation.modules().get()?;
        let &(_, number) = taken.iter().find(|&&(owner, _)| owner == team)?;
        all.iter().find(|start| start.number == number).copied()
    }
}
