//! `StealthUpgrade`.

use phalanx_core::prelude::*;

use crate::model::Cloak;

/// Switches on the object's `StealthUpdate`.
#[derive(Params)]
pub(super) struct StealthUpgrade {
    #[param(flatten)]
    trigger: Trigger,
}

impl Module for StealthUpgrade {
    type State = ();
    type Own<'a> = ();
}

impl Upgradable for StealthUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        cx.send(cx.id(), Cloak);
    }
}
