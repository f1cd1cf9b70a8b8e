//! Giving and taking upgrades, and what makes an UPGRADE module fire.

use std::sync::Arc;

use phalanx_content::Params;
use phalanx_ecs::State;

use super::is_triggered;
use crate::base::{Error, Flags, Id, Team, Upgrade};
use crate::object::columns;
use crate::sim::{Effect, Order, OrderArgument, OrderForm, Simulation};

/// When an UPGRADE module fires, going by the upgrades of the object and of its owner together.
#[derive(Params, Clone, Debug, Default)]
#[params(unused = "FXListUpgrade")]
pub struct Trigger {
    /// Any of these fires it. `None` stands for a name that nothing defines.
    pub triggered_by: Vec<Option<Id<Upgrade>>>,
    /// Whether it needs all of `triggered_by`, instead of any one.
    pub requires_all_triggers: bool,
    /// Any of these holds it back.
    pub conflicts_with: Flags<Upgrade>,
    /// As it fires, the object loses these, and the modules that they trigger can fire again.
    pub removes_upgrades: Flags<Upgrade>,
}

impl Trigger {
    /// Fires on one upgrade.
    pub fn on(upgrade: Id<Upgrade>) -> Self {
        Self { triggered_by: vec![Some(upgrade)], ..Self::default() }
    }

    /// Whether one of the held upgrades holds it back.
    pub fn conflicts(&self, own: &Flags<Upgrade>, owners: &Flags<Upgrade>) -> bool {
        own.has_any(&self.conflicts_with) || owners.has_any(&self.conflicts_with)
    }

    /// Whether the held upgrades fire it.
    pub fn is_met(&self, own: &Flags<Upgrade>, owners: &Flags<Upgrade>) -> bool {
        let held = |id: &Option<_>| id.is_some_and(|id| own.has(id) || owners.has(id));
        self.triggered_by.iter().any(held)
            && (!self.requires_all_triggers || self.triggered_by.iter().all(held))
            && !self.conflicts(own, owners)
    }

    pub(crate) fn triggers(&self) -> impl Iterator<Item = Id<Upgrade>> + '_ {
        self.triggered_by.iter().flatten().copied()
    }
}

/// A message that gives an upgrade to its target, or to the target's owner if it is for players.
/// As an order, it is for scripts and tests.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grant(pub Id<Upgrade>);

impl Order for Grant {
    const FOR_PLAYERS: bool = false;
    const AS_MESSAGE: bool = true;
    const FORMS: &[OrderForm] =
        &[OrderForm::new("Grant", &[OrderArgument::new("upgrade").field("")])];
}

/// A message that takes an object upgrade from its target. What it did is not undone, but the
/// modules that it triggers can fire again.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revoke(pub Id<Upgrade>);

/// Carries a [`Grant`] from an object to its owner.
#[derive(State, Clone, Copy)]
pub(crate) struct GrantToTeam {
    pub(crate) team: Team,
    pub(crate) upgrade: Id<Upgrade>,
}

impl Effect for GrantToTeam {
    fn apply(&self, simulation: &mut Simulation) {
        simulation.grant_within_tick(self.team, self.upgrade);
    }
}

/// A message that has an object test its UPGRADE modules. Whoever clears `UNDER_CONSTRUCTION`
/// sends it.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reconsider;

impl Simulation {
    /// Gives an upgrade to a player, whatever its scope.
    pub fn grant(&mut self, team: Team, upgrade: Id<Upgrade>) -> Result<(), Error> {
        self.change(|sim| sim.grant_within_tick(team, upgrade))
    }

    /// Visits only the tables that have a module which the upgrade triggers.
    pub(crate) fn grant_within_tick(&mut self, team: Team, upgrade: Id<Upgrade>) {
        let content = Arc::clone(&self.scene.content);
        let player = self.scene.teams.get_mut(team).filter(|player| !player.upgrades.has(upgrade));
        let Some(player) = player.filter(|_| content.definition(upgrade).is_some()) else { return };
        player.upgrades.insert(upgrade);

        // With no branch, this is vector code.
        let has_any = |teams: &[Team]| teams.iter().fold(false, |any, &each| any | (each == team));
        let mut owned = Vec::new();
        for (note, table) in self.scene.directory.tables.iter().zip(self.store.tables()) {
            if is_triggered(&content.templates[note.template.index()], upgrade) {
                let teams = table.column(columns::TEAM).unwrap_or_default();
                for (teams, ids) in
                    teams.chunks(256).zip(table.entities().chunks(256)).filter(|it| has_any(it.0))
                {
                    for (teams, ids) in
                        teams.chunks(16).zip(ids.chunks(16)).filter(|it| has_any(it.0))
                    {
                        owned.extend(
                            teams.iter().zip(ids).filter(|it| *it.0 == team).map(|(_, &id)| id),
                        );
                    }
                }
            }
        }
        owned.sort_unstable();
        owned.into_iter().for_each(|id| self.post(id, Reconsider));
    }
}
