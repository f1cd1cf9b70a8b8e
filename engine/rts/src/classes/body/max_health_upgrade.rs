//! `MaxHealthUpgrade`.

use phalanx_core::prelude::*;

use super::params::MOST;
use crate::model::{GameData, HealthChange};

/// Adds to maximum health.
#[derive(Params)]
pub(super) struct MaxHealthUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// The health that it adds.
    #[param(range = ..=MOST)]
    add_max_health: f32,
    /// What becomes of current health.
    change_type: HealthChange,
}

impl Module for MaxHealthUpgrade {
    type State = ();
    type Own<'a> = Option<(&'a mut Health, &'a mut Flags<Condition>)>;
}

impl Upgradable for MaxHealthUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn fires_in_each_template(&self) -> bool {
        true
    }

    fn upgrade(&self, (): &mut (), own: Self::Own<'_>, cx: &mut Context<'_>) {
        let Some((health, looks)) = own.filter(|(health, _)| health.current > 0.0) else { return };
        let max = (health.max + self.add_max_health).clamp(1.0, MOST);
        *health = self.change_type.apply(*health, max);
        if let Some(game) = cx.content().globals::<GameData>() {
            game.show_damage(*health, looks);
        }
    }
}
