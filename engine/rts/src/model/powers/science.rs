//! Sciences: what a player has earned the right to build or to use.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;
use phalanx_core::{Definition, Name, Spelling};
use phalanx_ecs::state::Domain;

/// A `Science` block. A science that has none can be granted and required all the same.
#[derive(Params, Debug)]
#[params(unused = "IsGrantable DisplayName Description")]
#[non_exhaustive]
pub struct Science {
    /// What a player must know before buying it.
    pub prerequisite_sciences: Vec<Option<Id<Science>>>,
    /// The points that it costs. At 0 it cannot be bought.
    #[param(key = "SciencePurchasePointCost")]
    pub cost: u32,
}

impl Definition for Science {}

impl Name for Science {
    const DOMAIN: Domain = Domain::new("Science");
    const SPELLING: Spelling = Spelling::Free;
    const WARNS_ONCE_DEFINED: bool = true;
}

/// The world module that knows who has which science. It exists once one has been granted.
#[derive(State, Clone, Debug, Default)]
pub struct Sciences(pub(crate) BTreeMap<Team, Flags<Science>>);

impl WorldModule<Simulation> for Sciences {}

impl Sciences {
    /// Whether a team has a science, given the module if it exists: `world.module()`.
    pub fn held(sciences: Option<&Self>, team: Team, science: Id<Science>) -> bool {
        sciences.and_then(|all| all.0.get(&team)).is_some_and(|held| held.has(science))
    }
}

/// An effect that gives a science to a player. The powers that needed it are ready at once.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct GrantScience {
    /// The player.
    pub team: Team,
    /// The science.
    pub science: Id<Science>,
}
