//! `UpgradeDie`.

use phalanx_core::prelude::*;
use phalanx_core::{Maker, Revoke, Upgrade};

/// As it dies, its maker loses an object upgrade, and can buy it again.
#[derive(Params)]
pub(super) struct UpgradeDie {
    #[param(flatten)]
    when: DieFilter,
    /// Which.
    upgrade_to_remove: Option<Id<Upgrade>>,
}

impl Module for UpgradeDie {
    type State = ();
    type Own<'a> = &'a Maker;
}

impl Die for UpgradeDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), maker: &Maker, _: &Hit, cx: &mut Context<'_>) {
        if let Some((maker, upgrade)) = maker.0.zip(self.upgrade_to_remove) {
            cx.send(maker, Revoke(upgrade));
        }
    }
}
