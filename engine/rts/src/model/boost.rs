//! Money that an upgrade adds to a payment.

use phalanx_content::{Problem, Reader, Words};
use phalanx_core::Upgrade;
use phalanx_core::prelude::*;

#[derive(Default)]
pub(crate) struct Boost {
    upgrade: Option<Id<Upgrade>>,
    amount: i64,
}

impl Field for Boost {
    fn read(&mut self, words: &mut Words<'_>, reader: &mut Reader<'_>) -> Result<(), Problem> {
        let (name, amount) = (words.labelled("UpgradeType").zip(words.labelled("Boost")))
            .ok_or_else(|| Problem::error("expected `UpgradeType:name Boost:amount`"))?;
        *self = Self { upgrade: Id::resolve(name, reader), amount: reader.whole_number(amount)? };
        Ok(())
    }
}

impl Boost {
    /// The first of some boosts whose upgrade a team has.
    pub(crate) fn of(boosts: &[Self], team: Team, world: View<'_>) -> i64 {
        let held = world.teams().get(team).upgrades();
        let boost = boosts.iter().find(|boost| boost.upgrade.is_some_and(|id| held.has(id)));
        boost.map_or(0, |boost| boost.amount)
    }
}
