//! The `AIData` block.

use phalanx_content::{Entry, Key, Problem, Reader};
use phalanx_core::prelude::*;

use crate::model::{Science, set_or_pass_over};

/// How units answer an attack, and advice for computer players. What content leaves out has its value in retail Zero Hour.
#[derive(Debug)]
pub struct AiData(pub(crate) AiTuning, Vec<(String, SideHints)>);

impl AiData {
    /// The advice for a faction, by its `Side`.
    pub fn hints(&self, side: &str) -> Option<&SideHints> {
        self.1.iter().rev().find(|it| it.0 == side).map(|it| &it.1)
    }
}

/// A `SideInfo` block.
#[derive(Debug)]
#[non_exhaustive]
pub struct SideHints {
    /// How many harvesters a supply centre gets, from the weakest player to the strongest.
    pub gatherers: [Option<u32>; 3],
    /// The structure to defend a base with.
    pub base_defense: Option<TemplateId>,
    /// Lists of sciences, each in the order to learn them in.
    pub skill_sets: Vec<Vec<Id<Science>>>,
}

#[derive(Params)]
struct SideInfo {
    /// How many harvesters an easy computer player keeps for each supply centre.
    resource_gatherers_easy: Option<u32>,
    /// The same for a normal one.
    resource_gatherers_normal: Option<u32>,
    /// The same for a hard one.
    resource_gatherers_hard: Option<u32>,
    /// What it defends its base with.
    base_defense_structure1: Option<TemplateId>,
}

#[derive(Params)]
struct SkillSet {
    /// The next science to learn.
    #[param(repeat)]
    science: Vec<Option<Id<Science>>>,
}

impl SideHints {
    fn read(entries: &[Entry], reader: &mut Reader<'_>) -> Self {
        let info: SideInfo = reader.read_known(entries);
        let sets = entries
            .iter()
            .filter(|it| it.key().starts_with("SkillSet"))
            .filter_map(Entry::children);
        let sciences =
            |set| reader.read_known::<SkillSet>(set).science.into_iter().flatten().collect();
        Self {
            gatherers: [
                info.resource_gatherers_easy,
                info.resource_gatherers_normal,
                info.resource_gatherers_hard,
            ],
            base_defense: info.base_defense_structure1,
            skill_sets: sets.map(sciences).collect(),
        }
    }
}

#[derive(Params, Debug)]
pub(crate) struct AiTuning {
    /// How near the edge of a victim its friends must be to answer. The default is twelve cells.
    pub(crate) retaliation_friends_radius: Option<f32>,
    /// A unit that answers goes this many times its sight from its post.
    #[param(key = "GuardInnerModifierHuman", default = 1.8, range = 0.0..=1e3)]
    pub(crate) inner: f32,
    /// It gives up on an enemy that is this many times its sight beyond that.
    #[param(key = "GuardOuterModifierHuman", default = 2.2, range = 0.0..=1e3)]
    pub(crate) outer: f32,
    /// It gives up after a chase this long. The default is ten seconds.
    pub(crate) guard_chase_units_duration: Option<Ticks>,
    /// What the sight of an AGGRESSIVE unit is multiplied by.
    #[param(default = 1.5, range = 0.0..=1e3)]
    pub(crate) aggressive_range_modifier: f32,
}

impl Default for AiData {
    fn default() -> Self {
        Self::blank()
    }
}

/// Most of the real block is for the scripts of the original's computer players.
impl Params for AiData {
    fn blank() -> Self {
        Self(AiTuning::blank(), Vec::new())
    }

    fn set(&mut self, entry: &Entry, reader: &mut Reader<'_>) -> Option<Result<(), Problem>> {
        if let Some(entries) = entry.children().filter(|_| entry.key() == "SideInfo") {
            let side = entry.words().word("the name of a side").map(str::to_owned);
            return Some(side.map(|side| self.1.push((side, SideHints::read(entries, reader)))));
        }
        set_or_pass_over(&mut self.0, entry, reader)
    }

    fn keys() -> Vec<Key> {
        let block = |name, doc, children| Key { name, used: true, art: false, doc, children };
        let sets = ["SkillSet1", "SkillSet2", "SkillSet3", "SkillSet4", "SkillSet5"].map(|name| {
            block(name, "One of the lists that it draws its sciences from.", SkillSet::keys())
        });
        let inside = SideInfo::keys().into_iter().chain(sets).collect();
        let side = block(
            "SideInfo",
            "Advice for the computer players of a `Side`, which follows the key.",
            inside,
        );
        AiTuning::keys().into_iter().chain([side]).collect()
    }
}
