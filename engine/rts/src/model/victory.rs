//! Decides who is defeated, and when the match is over.

use std::collections::BTreeMap;

use phalanx_core::prelude::*;

use super::keywords::kind;
use super::serial::living_owner;

/// How a match ended.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The alliance with this number is the only one left.
    Won(u32),
    /// The last players were defeated in the same tick.
    Drawn,
}

/// How the match ended, if it has. That is one tick after the last defeat, when the loser's
/// remaining objects have died.
pub fn outcome(simulation: &Simulation) -> Option<Outcome> {
    simulation.modules().get::<VictoryCheck>()?.outcome
}

pub(crate) fn is_defeated(simulation: &Simulation, team: Team) -> bool {
    simulation.modules().get::<VictoryCheck>().is_some_and(|check| check.defeated.contains(&team))
}

/// [`is_defeated`], for a module.
pub(crate) fn has_lost(world: View<'_>, team: Team) -> bool {
    world.module::<VictoryCheck>().is_some_and(|check| check.defeated.contains(&team))
}

#[derive(State, Clone, Default)]
#[state(name = "Referee")]
pub(crate) struct VictoryCheck {
    /// A player stays in the match while it has a living object of one of these kinds.
    pub(crate) vital: Vec<Id<Kind>>,
    defeated: Vec<Team>,
    outcome: Option<Outcome>,
    /// One such object for each player, so that there is no search until it is lost.
    #[state(name = "witnesses")]
    vital_objects: Cache<BTreeMap<Team, ObjectId>>,
}

impl WorldModule<Simulation> for VictoryCheck {
    fn install(setup: &mut ModuleSetup<'_, Self, Simulation>) {
        setup.function("victory", Phase::PostAsync, Self::judge);
    }
}

impl VictoryCheck {
    fn judge(&mut self, simulation: &mut Simulation) {
        self.outcome = self.outcome.or_else(|| self.verdict(simulation));
        if self.outcome.is_some() {
            return;
        }
        let earlier = self.defeated.len();
        for (team, _) in simulation.teams().players() {
            if !self.defeated.contains(&team) && !self.has_vital_object(team, simulation) {
                self.defeated.push(team);
            }
        }
        for &team in &self.defeated[earlier..] {
            let owned = |&id: &ObjectId| living_owner(simulation, id) == Some(team);
            let doomed: Vec<_> = simulation.objects().filter(owned).collect();
            // Within a tick this fails only if the tick already has, and `step` reports that.
            simulation.send(doomed, Hit::kill()).ok();
        }
    }

    fn verdict(&self, simulation: &Simulation) -> Option<Outcome> {
        // Players who are all allies have nobody to beat, and so play on.
        self.defeated.first()?;
        let left = simulation.teams().players().filter(|(team, _)| !self.defeated.contains(team));
        let mut alliances = left.map(|(_, player)| player.alliance());
        match alliances.next() {
            Some(first) => alliances.all(|other| other == first).then_some(Outcome::Won(first)),
            None => Some(Outcome::Drawn),
        }
    }

    fn has_vital_object(&mut self, team: Team, simulation: &Simulation) -> bool {
        let is_vital = |kinds: &Flags<Kind>| {
            !kinds.has(kind::PROJECTILE) && self.vital.iter().any(|&kind| kinds.has(kind))
        };
        let counts = |&id: &ObjectId| {
            living_owner(simulation, id) == Some(team) && simulation.get(id).is_some_and(is_vital)
        };
        let known = self.vital_objects.get(&team).copied();
        let vital_object = known.into_iter().chain(simulation.objects()).find(counts);
        self.vital_objects.extend(vital_object.map(|id| (team, id)));
        vital_object.is_some()
    }
}
