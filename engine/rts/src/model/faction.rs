//! Factions: what a player starts with, and the sciences that it is offered.

use phalanx_core::prelude::*;

use std::collections::BTreeMap;

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::{Amounts, Content, Definition, Name, Spelling};
use phalanx_ecs::state::Domain;

use super::lenient::set_or_pass_over;
use super::powers::Science;
use super::production::CommandSet;

/// A `PlayerTemplate` block.
#[derive(Params, Debug)]
#[params(unused = "BaseSide OldFaction PreferredColor DisplayName BeaconName ArmyTooltip Features")]
#[params(unused = "SpecialPowerShortcutCommandSet SpecialPowerShortcutWinName")]
#[params(
    unused = "SpecialPowerShortcutButtonCount ScoreScreenImage ScoreScreenMusic LoadScreenImage"
)]
#[params(
    unused = "LoadScreenMusic FlagWaterMark EnabledImage SideIconImage GeneralImage HeadWaterMark"
)]
#[params(unused = "MedallionRegular MedallionHilite MedallionSelect")]
#[params(unsimulated = "ProductionCostChange ProductionTimeChange ProductionVeterancyLevel")]
#[non_exhaustive]
pub struct Faction {
    /// The name by which `AIData` and `FactionOCL` know it.
    pub side: String,
    /// Whether a match of computer players may pick it.
    pub playable_side: bool,
    /// Whether it only watches. No player of a scenario can have it.
    pub is_observer: bool,
    /// What is put on the player's start.
    pub starting_building: Option<TemplateId>,
    #[param(flatten)]
    pub(crate) starting_units: StartingUnits,
    /// The player's money, unless the scenario gives it. With 0, that is `DefaultStartingCash`.
    pub start_money: u32,
    /// Its other resources, such as `WOOD 100 GOLD 25`, unless the scenario gives them.
    pub start_resources: Amounts,
    /// What it knows from the start.
    pub intrinsic_sciences: Vec<Option<Id<Science>>>,
    /// The points that it has besides those of its rank.
    pub intrinsic_science_purchase_points: u32,
    /// A command set whose PURCHASE_SCIENCE buttons are what it may learn.
    purchase_science_command_set_rank1: Option<Id<CommandSet>>,
    /// A second such set.
    purchase_science_command_set_rank3: Option<Id<CommandSet>>,
    /// A third such set.
    purchase_science_command_set_rank8: Option<Id<CommandSet>>,
}

impl Name for Faction {
    const DOMAIN: Domain = Domain::new("Faction");
    const SPELLING: Spelling = Spelling::Defined;
}

impl Definition for Faction {
    const KEYWORD: &'static str = "PlayerTemplate";
}

impl Faction {
    /// The units that it starts with.
    pub fn units(&self) -> impl Iterator<Item = TemplateId> {
        self.starting_units.0.into_iter().flatten()
    }

    /// The sciences that it is offered, or `None` if it has no command set for them and so may learn
    /// any.
    pub(crate) fn sciences(&self, content: &Content) -> Option<Vec<Id<Science>>> {
        let sets = [
            self.purchase_science_command_set_rank1,
            self.purchase_science_command_set_rank3,
            self.purchase_science_command_set_rank8,
        ];
        let buttons = sets
            .into_iter()
            .flatten()
            .filter_map(|id| content.definition(id))
            .flat_map(|set| set.buttons(content));
        sets.iter()
            .any(Option::is_some)
            .then(|| buttons.flat_map(|it| it.sciences_for_sale()).collect())
    }
}

const UNIT_KEYS: [&str; 10] = [
    "StartingUnit0",
    "StartingUnit1",
    "StartingUnit2",
    "StartingUnit3",
    "StartingUnit4",
    "StartingUnit5",
    "StartingUnit6",
    "StartingUnit7",
    "StartingUnit8",
    "StartingUnit9",
];

#[derive(Debug, Default)]
pub(crate) struct StartingUnits([Option<TemplateId>; UNIT_KEYS.len()]);

impl Params for StartingUnits {
    fn blank() -> Self {
        Self::default()
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        let slot = UNIT_KEYS.iter().position(|&key| key == entry.key())?;
        Some(reader.field(entry, &mut self.0[slot]))
    }

    fn keys() -> Vec<Key> {
        let doc = "A unit that is put beside the building.";
        UNIT_KEYS.map(|name| Key { name, used: true, art: false, doc, children: Vec::new() }).into()
    }
}

/// The `MultiplayerSettings` block, most of which is for a lobby.
pub(crate) struct MatchSettings(pub(crate) MatchKeys);

#[derive(Params)]
pub(crate) struct MatchKeys {
    /// With No, a player with a faction starts with the whole map explored.
    #[param(default = true)]
    pub(crate) use_shroud: bool,
}

impl Params for MatchSettings {
    fn blank() -> Self {
        Self(MatchKeys::blank())
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        set_or_pass_over(&mut self.0, entry, reader)
    }

    fn keys() -> Vec<Key> {
        MatchKeys::keys()
    }
}

/// The faction of each player who has one.
#[derive(State, Clone, Default)]
pub(crate) struct Factions(pub(crate) BTreeMap<Team, Id<Faction>>);

impl WorldModule<Simulation> for Factions {}

/// A player's faction, if it has one.
pub fn faction_of(simulation: &Simulation, team: Team) -> Option<Id<Faction>> {
    simulation.modules().get::<Factions>()?.0.get(&team).copied()
}

pub(super) fn register(registry: &mut Registry) {
    registry
        .definitions::<Faction>()
        .world_module::<Factions>()
        .globals::<MatchSettings>("MultiplayerSettings");
}
