//! The keys of `Object` that say what it takes to get one.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::Amounts;
use phalanx_core::prelude::*;
use phalanx_core::units::Seconds;

use super::command_set::CommandSet;
use crate::model::keywords::resource;
use crate::model::powers::Science;
use crate::model::score;

#[derive(Params)]
pub(crate) struct Price {
    /// What it costs in money.
    pub(crate) build_cost: u32,
    /// What it costs besides, in other resources: `WOOD 30 GOLD 10`.
    pub(crate) cost: Amounts,
    /// How many seconds it takes to make.
    #[param(via = Seconds)]
    pub(crate) build_time: Ticks,
    /// The money that selling it pays, instead of a share of what it cost.
    pub(crate) refund_value: u32,
    /// Yes, No, Only_By_AI or Ignore_Prerequisites.
    pub(super) buildable: Buildable,
    /// What the player must have.
    #[param(block)]
    pub(super) prerequisites: Option<Prerequisites>,
    /// How many a player may have, counting those that are queued.
    pub(super) max_simultaneous_of_type: Limit,
    /// Templates with the same key count towards each other's limit.
    pub(super) max_simultaneous_link_key: Option<String>,
    /// What it can be told to make. Without one, anything.
    pub(crate) command_set: Option<Id<CommandSet>>,
    /// With PLACED_BY_PLAYER, `MultipleFactory` does not apply to it.
    pub(super) build_completion: Completion,
}

impl Price {
    /// All that it costs, before any discount.
    pub(crate) fn listed(&self) -> Amounts {
        with_money(self.build_cost.into(), &self.cost)
    }

    /// The lines of templates that its owner needs one of each.
    pub(crate) fn needed_objects(&self) -> Vec<Vec<TemplateId>> {
        let lines = self
            .prerequisites
            .iter()
            .filter(|_| self.buildable == Buildable::Yes)
            .flat_map(|it| &it.objects);
        lines
            .map(|line| line.iter().flatten().copied().collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
            .collect()
    }

    pub(crate) fn is_free(&self) -> bool {
        self.build_cost == 0 && self.cost.is_empty()
    }
}

#[derive(Field, Clone, Copy, Default, PartialEq)]
pub(super) enum Buildable {
    #[default]
    Yes,
    IgnorePrerequisites,
    No,
    OnlyByAi,
}

#[derive(Params)]
pub(super) struct Prerequisites {
    /// Each line needs a finished object of one of its templates.
    #[param(key = "Object", repeat)]
    pub(super) objects: Vec<Vec<Option<TemplateId>>>,
    /// Each line needs its science.
    #[param(key = "Science", repeat)]
    pub(super) sciences: Vec<Option<Id<Science>>>,
}

#[derive(Field, Clone, Copy, Default, PartialEq)]
pub(super) enum Completion {
    #[default]
    AppearsAtRallyPoint,
    PlacedByPlayer,
    Invalid,
}

/// 0 is no limit.
#[derive(Clone, Copy, Default)]
pub(super) struct Limit(pub(super) u32);

impl Field for Limit {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let is_option =
            |word: &str| word.eq_ignore_ascii_case("DeterminedBySuperweaponRestriction");
        let word = words.word("a whole number")?;
        self.0 = if is_option(word) { 0 } else { reader.value(&mut Words::new(word))? };
        Ok(())
    }
}

pub(crate) fn with_money(money: i64, others: &Amounts) -> Amounts {
    [(resource::MONEY, money)].into_iter().chain(others.iter()).collect()
}

pub(crate) fn without_money(price: &Amounts) -> Amounts {
    price.iter().filter(|&(each, _)| each != resource::MONEY).collect()
}

pub(crate) fn pay(simulation: &mut Simulation, team: Team, price: &Amounts) {
    price.iter().for_each(|(resource, amount)| simulation.deposit(team, resource, -amount));
    score::change_score(simulation, team, |score| score.money_spent += price.get(resource::MONEY));
}

/// Gives back what was paid in money and in other resources.
pub(crate) fn refund(simulation: &mut Simulation, team: Team, money: i64, others: &Amounts) {
    pay(simulation, team, &with_money(money, others).map(i64::saturating_neg));
}
