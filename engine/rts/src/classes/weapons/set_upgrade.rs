//! `WeaponSetUpgrade`.

use phalanx_core::prelude::*;

use crate::model::{Engagement, WeaponCondition, condition, weapon_condition};

/// Sets the weapon condition PLAYER_UPGRADE.
#[derive(Params)]
pub(super) struct WeaponSetUpgrade {
    #[param(flatten)]
    trigger: Trigger,
}

impl Module for WeaponSetUpgrade {
    type State = ();
    type Own<'a> = (Option<&'a mut Flags<WeaponCondition>>, &'a mut Flags<Condition>);
}

impl Upgradable for WeaponSetUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn fires_in_each_template(&self) -> bool {
        true
    }

    fn upgrade(&self, (): &mut (), (conditions, looks): Self::Own<'_>, cx: &mut Context<'_>) {
        looks.insert(condition::WEAPONSET_PLAYER_UPGRADE);
        if let Some(conditions) = conditions {
            conditions.insert(weapon_condition::PLAYER_UPGRADE);
            cx.signal::<Engagement>();
        }
    }
}
