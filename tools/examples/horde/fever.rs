//! A class that forbids an order which a standard class would take.

use phalanx::prelude::*;
use phalanx::rts::Enter;

refusals! {
    pub(crate) mod reason { FEVERISH = "nobody lets the bitten in" }
}

/// Keeps its object out of buildings while that has a modifier.
#[derive(Params)]
pub(crate) struct Fever {
    /// The modifier.
    modifier: Option<Id<Modifier>>,
}

impl Module for Fever {
    type State = ();
    type Own<'a> = ();
}

impl Veto for Fever {
    fn veto(&self, (): &mut (), (): (), order: Proposal, cx: &mut Context) -> Option<&'static str> {
        let is_sick = self.modifier.is_some_and(|modifier| cx.stats().has(modifier));
        order.get::<Enter>().filter(|_| is_sick).map(|_| reason::FEVERISH)
    }
}
