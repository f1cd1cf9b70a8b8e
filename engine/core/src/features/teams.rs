//! Changing what a team owns.

use phalanx_ecs::State;

use super::Reconsider;
use crate::base::{Error, Id, ObjectId, Resource, Team};
use crate::object::Registry;
use crate::sim::{Effect, Simulation};

/// An effect that adds to a team's stock of a resource, or takes from it.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deposit {
    /// The team whose stock changes.
    pub team: Team,
    /// The resource to add or take.
    pub resource: Id<Resource>,
    /// The amount to add. A negative amount is taken away.
    pub amount: i64,
}

impl Effect for Deposit {
    fn apply(&self, simulation: &mut Simulation) {
        simulation.deposit(self.team, self.resource, self.amount);
    }
}

/// An effect that gives an object to another team.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChangeTeam {
    /// The object.
    pub object: ObjectId,
    /// Its new owner.
    pub team: Team,
}

impl Effect for ChangeTeam {
    fn apply(&self, simulation: &mut Simulation) {
        simulation.change_team_within_tick(self.object, self.team);
    }
}

/// Heard by an object's modules after its team has changed.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TeamChanged {
    /// The previous owner.
    pub from: Team,
}

impl Simulation {
    /// Gives an object to another team.
    pub fn change_team(&mut self, id: ObjectId, team: Team) -> Result<(), Error> {
        self.change(|sim| sim.change_team_within_tick(id, team))
    }

    pub(crate) fn change_team_within_tick(&mut self, id: ObjectId, team: Team) {
        let known = self.scene.teams.contains(team);
        let Some(owner) = self.write::<Team>(id).filter(|owner| known && **owner != team) else {
            return;
        };
        let from = std::mem::replace(owner, team);
        self.cancel_orders(id);
        self.post(id, TeamChanged { from });
        self.post(id, Reconsider);
    }
}

pub(super) fn register(registry: &mut Registry) {
    registry.declare::<Resource>("").effect::<Deposit>().effect::<ChangeTeam>();
    registry.message::<TeamChanged>();
}
