//! The definition of an upgrade.

use phalanx_content::{Field, Params};
use phalanx_ecs::state::Domain;

use super::units::Seconds;
use super::{Amounts, Definition, Name, Spelling, Ticks};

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
    /// Whether a player or a single object holds the upgrade.
    #[param(key = "Type")]
    pub scope: Scope,
    /// What researching it costs.
    pub build_cost: u32,
    /// What it costs besides, in other resources.
    pub cost: Amounts,
    /// How many seconds researching it takes.
    #[param(via = Seconds)]
    pub build_time: Ticks,
}

impl Upgrade {
    /// An upgrade, for [`Registry::define`](crate::Registry::define).
    pub const fn new(scope: Scope) -> Self {
        Self { scope, build_cost: 0, cost: Amounts::new(), build_time: Ticks(0) }
    }
}

impl Name for Upgrade {
    const DOMAIN: Domain = Domain::new("Upgrade");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for Upgrade {}
