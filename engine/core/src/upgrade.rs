//! Upgrades, and what makes an UPGRADE module fire.

use phalanx_content::{Field, Params};
use phalanx_ecs::State;
use phalanx_ecs::state::Domain;

use crate::units::Seconds;
use crate::{Definition, Effect, Flags, Id, Name, Order, Simulation, Spelling, Team, Ticks};

/// Who holds an upgrade.
#[derive(Field, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    /// A player, for all its objects.
    #[default]
    Player,
    /// One object.
    Object,
}

/// An `Upgrade` block.
#[derive(Params, Clone, Debug, Default)]
#[params(unused = "ButtonImage DisplayName ResearchSound")]
#[params(unused = "UnitSpecificSound AcademyClassify")]
#[non_exhaustive]
pub struct Upgrade {
    /// Who holds it.
    #[param(key = "Type")]
    pub scope: Scope,
    /// What researching it costs.
    pub build_cost: u32,
    /// How many seconds researching it takes.
    #[param(via = Seconds)]
    pub build_time: Ticks,
}

impl Upgrade {
    /// An upgrade, for [`Registry::define`](crate::Registry::define).
    pub const fn new(scope: Scope) -> Self {
        Self { scope, build_cost: 0, build_time: Ticks(0) }
    }
}

impl Name for Upgrade {
    const DOMAIN: Domain = Domain::new("Upgrade");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for Upgrade {}

/// When an UPGRADE module fires, going by the upgrades of the object and of its owner together.
#[derive(Params, Clone, Debug, Default)]
#[params(unused = "FXListUpgrade")]
pub struct Trigger {
    /// Any of these fires it. `None` stands for a name that nothing defines.
    pub triggered_by: Vec<Option<Id<Upgrade>>>,
    /// Whether it needs all of them instead.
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
