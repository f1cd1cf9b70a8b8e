//! `UnpauseSpecialPowerUpgrade`.

use phalanx_core::prelude::*;

use crate::model::{Charges, SpecialPower};

/// Starts the timer of a power that `StartsPaused`.
#[derive(Params)]
pub(super) struct UnpauseSpecialPowerUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// The power whose timer it starts.
    special_power_template: Option<Id<SpecialPower>>,
}

impl Module for UnpauseSpecialPowerUpgrade {
    type State = ();
    type Own<'a> = Option<&'a mut Charges>;
}

impl Upgradable for UnpauseSpecialPowerUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), charges: Self::Own<'_>, cx: &mut Context<'_>) {
        if let Some((charges, power)) = charges.zip(self.special_power_template) {
            charges.resume(power, cx.tick());
        }
    }
}
