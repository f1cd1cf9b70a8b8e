//! `CostModifierUpgrade`.

use phalanx_core::prelude::*;

use crate::model::{Discount, Discounting};

/// Changes what its owner pays for some kinds, for as long as the object lives. Several objects
/// of one template count as one.
#[derive(Params)]
pub(super) struct CostModifierUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    #[param(flatten)]
    discount: Discount,
}

impl Module for CostModifierUpgrade {
    type State = ();
    type Own<'a> = &'a mut Discounting;

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(self.discount.clone());
    }
}

impl Upgradable for CostModifierUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), discounting: &mut Discounting, _: &mut Context<'_>) {
        discounting.0 = true;
    }
}
