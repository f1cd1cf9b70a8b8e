//! `CashHackSpecialPower`.

use phalanx_core::prelude::*;

use super::casting::{ByScience, by_science};
use crate::model::{Ability, Castable, Casting, PowerTerms, Steal};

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
