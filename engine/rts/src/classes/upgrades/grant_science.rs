//! `GrantScienceUpgrade`.

use phalanx_core::prelude::*;

use crate::model::{GrantScience, Science};

/// Gives the owner a science.
#[derive(Params)]
pub(super) struct GrantScienceUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// The science to give.
    grant_science: Option<Id<Science>>,
}

impl Module for GrantScienceUpgrade {
    type State = ();
    type Own<'a> = ();
}

impl Upgradable for GrantScienceUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        if let Some(science) = self.grant_science {
            cx.defer(GrantScience { team: cx.team(), science });
        }
    }
}
