//! What each player has built, lost and destroyed.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use super::keywords::kind;
use super::serial;

/// A player's record. Objects count if they are `SCORE`; `SCORE_CREATE` counts only as built, and
/// `SCORE_DESTROY` only as lost and destroyed.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Score {
    /// Whatever is not a `STRUCTURE`.
    pub units: Tally,
    /// Building sites do not count.
    pub buildings: Tally,
    /// Buildings taken from an enemy or from nobody.
    pub captured: u32,
    /// What harvesters have brought in.
    pub money_gathered: i64,
    /// What was paid, less refunds.
    pub money_spent: i64,
}

impl Score {
    pub(crate) fn tally(&mut self, is_building: bool) -> &mut Tally {
        if is_building { &mut self.buildings } else { &mut self.units }
    }
}

/// The part of a [`Score`] for one sort of object.
#[derive(State, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Produced or constructed.
    pub built: u32,
    /// The player's own that died.
    pub lost: u32,
    /// Enemies that the player killed.
    pub destroyed: u32,
}

#[derive(State, Clone, Default)]
pub(crate) struct Scores(BTreeMap<Team, Score>);

impl WorldModule<Simulation> for Scores {}

/// A player's record so far.
pub fn score_of(simulation: &Simulation, team: Team) -> Score {
    let scores = simulation.modules().get::<Scores>();
    scores.and_then(|scores| scores.0.get(&team)).copied().unwrap_or_default()
}

pub(crate) fn change_score(
    simulation: &mut Simulation,
    team: Team,
    change: impl FnOnce(&mut Score),
) {
    if let Ok(Scores(scores)) = simulation.modules_mut().request() {
        change(scores.entry(team).or_default());
    }
}

pub(crate) fn count_built(simulation: &mut Simulation, object: ObjectId) {
    let is = |kind| serial::has(simulation, object, kind);
    let (counts, is_building) = (is(kind::SCORE) || is(kind::SCORE_CREATE), is(kind::STRUCTURE));
    if let Some(team) = serial::living_owner(simulation, object).filter(|_| counts) {
        change_score(simulation, team, |score| score.tally(is_building).built += 1);
    }
}
