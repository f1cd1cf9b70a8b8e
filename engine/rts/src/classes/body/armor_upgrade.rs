//! `ArmorUpgrade`.

use phalanx_core::prelude::*;

use crate::model::{ArmorCondition, armor_condition};

/// Sets the armor condition PLAYER_UPGRADE.
#[derive(Params)]
pub(super) struct ArmorUpgrade {
    #[param(flatten)]
    trigger: Trigger,
}

impl Module for ArmorUpgrade {
    type State = ();
    type Own<'a> = Option<&'a mut Flags<ArmorCondition>>;
}

impl Upgradable for ArmorUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn fires_in_each_template(&self) -> bool {
        true
    }

    fn upgrade(&self, (): &mut (), conditions: Self::Own<'_>, _: &mut Context<'_>) {
        if let Some(conditions) = conditions {
            conditions.insert(armor_condition::PLAYER_UPGRADE);
        }
    }
}
