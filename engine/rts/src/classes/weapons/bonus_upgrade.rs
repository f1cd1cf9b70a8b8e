//! `WeaponBonusUpgrade`.

use phalanx_core::prelude::*;

use crate::model::{bonus, switch_modifier};

/// Gives the weapon bonus PLAYER_UPGRADE.
#[derive(Params)]
pub(super) struct WeaponBonusUpgrade {
    #[param(flatten)]
    trigger: Trigger,
}

impl Module for WeaponBonusUpgrade {
    type State = ();
    type Own<'a> = ();
}

impl Upgradable for WeaponBonusUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        switch_modifier(bonus::PLAYER_UPGRADE, true, cx);
    }
}
