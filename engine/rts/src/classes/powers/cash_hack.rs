//! `CashHackSpecialPower`.

use phalanx_core::prelude::*;

use super::casting::{ByScience, by_science};
use crate::model::{Ability, Castable, Casting, PowerTerms, resource};

/// An effect that moves money between players, as far as there is any.
#[derive(State, Clone)]
pub(super) struct Steal {
    pub(super) from: Team,
    pub(super) to: Team,
    pub(super) amount: u32,
}

impl Effect for Steal {
    fn apply(&self, simulation: &mut Simulation) {
        let held = simulation.teams().get(self.from).amount(resource::MONEY);
        let amount = held.clamp(0, self.amount.into());
        simulation.deposit(self.from, resource::MONEY, -amount);
        simulation.deposit(self.to, resource::MONEY, amount);
    }
}

/// Steals money from the owner of an enemy structure.
#[derive(Params)]
pub(super) struct CashHackSpecialPower {
    #[param(flatten)]
    terms: PowerTerms,
    /// The money that it steals.
    money_amount: u32,
    /// A science and an amount. The first that the owner has counts instead.
    #[param(repeat)]
    upgrade_money_amount: ByScience<u32>,
}

impl Module for CashHackSpecialPower {
    type State = ();
    type Own<'a> = ();
}

impl Castable for CashHackSpecialPower {
    fn terms(&self) -> &PowerTerms {
        &self.terms
    }

    fn cast(&self, (): &mut (), (): (), casting: &Casting, cx: &mut Context<'_>) -> Reply {
        let target = casting.target.and_then(|id| cx.world().object(id));
        if let Err(reason) = Ability::Steal.check(target.as_ref(), cx) {
            return Reply::Refused(reason);
        }
        let amount = by_science(&self.upgrade_money_amount, cx).unwrap_or(self.money_amount);
        cx.defer(Steal {
            from: target.map(|it| it.team()).unwrap_or_default(),
            to: cx.team(),
            amount,
        });
        Reply::Done
    }
}
