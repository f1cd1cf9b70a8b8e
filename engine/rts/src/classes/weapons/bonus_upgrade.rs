//! `WeaponBonusUpgrade`.

use phalanx_core::prelude::*;

use crate::model::{WeaponBonus, bonus};

/// Gives the weapon bonus PLAYER_UPGRADE.
#[derive(Params)]
pub(super) struct WeaponBonusUpgrade {
    #[param(flatten)]
    trigger: Trigger,
}

impl Module for WeaponBonusUpgrade {
    type State = ();
    type Own<'a> = Option<&'a mut Flags<WeaponBonus>>;
}

impl Upgradable for WeaponBonusUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), bonuses: Self::Own<'_>, _: &mut Context<'_>) {
        if let Some(bonuses) = bonuses {
            bonuses.insert(bonus::PLAYER_UPGRADE);
        }
    }
}
