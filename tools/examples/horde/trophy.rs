//! A class that hears of its object's kills.

use phalanx::prelude::*;
use phalanx::{Amounts, Deposit, Killed};

/// Pays its owner for each enemy that its object kills.
#[derive(Params)]
pub(crate) struct Trophy {
    /// What each is worth.
    pays: Amounts,
}

impl Module for Trophy {
    type State = ();
    type Own<'a> = ();
}

impl On<Killed> for Trophy {
    fn on(&self, (): &mut (), (): (), victim: &Killed, cx: &mut Context) {
        if cx.world().teams().relation(cx.team(), victim.team) == Relation::Enemy {
            for (resource, amount) in self.pays.iter() {
                cx.defer(Deposit { team: cx.team(), resource, amount });
            }
        }
    }
}
