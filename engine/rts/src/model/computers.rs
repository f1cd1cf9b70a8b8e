//! Which players are computers.

use std::collections::BTreeSet;

use phalanx_core::prelude::*;

#[derive(State, Clone, Default)]
pub(crate) struct Computers(BTreeSet<Team>);

impl WorldModule<Simulation> for Computers {}

/// Says whether a player is a computer. A few keys treat its units differently, such as
/// `GoAggressiveOnExit` and `HumanOnly`. Giving them orders is up to the game.
pub fn set_computer(simulation: &mut Simulation, team: Team, is_computer: bool) {
    if let Ok(Computers(all)) = simulation.modules_mut().request() {
        if is_computer {
            all.insert(team)
        } else {
            all.remove(&team)
        };
    }
}

impl Computers {
    /// Whether a player is one, given the module if it exists.
    pub(crate) fn has(computers: Option<&Self>, team: Team) -> bool {
        computers.is_some_and(|all| all.0.contains(&team))
    }
}
