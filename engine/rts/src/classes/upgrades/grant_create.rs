//! `GrantUpgradeCreate`.

use phalanx_core::prelude::*;
use phalanx_core::{Grant, Upgrade};

use crate::model::{Completed, status};

/// Grants an upgrade as soon as the object stands finished.
#[derive(Params)]
pub(super) struct GrantUpgradeCreate {
    /// It goes to the owner or to the object, by its type.
    upgrade_to_grant: Option<Id<Upgrade>>,
    /// An object that has any of these is granted nothing.
    exempt_status: Flags<Status>,
}

impl Module for GrantUpgradeCreate {
    type State = ();
    type Own<'a> = (&'a Flags<Status>, &'a Flags<Upgrade>);
}

impl Create for GrantUpgradeCreate {
    fn create(&self, (): &mut (), (flags, _): Self::Own<'_>, cx: &mut Context<'_>) {
        if let Some(upgrade) = self.upgrade_to_grant
            && !flags.has(status::UNDER_CONSTRUCTION)
            && !flags.has_any(&self.exempt_status)
        {
            cx.send(cx.id(), Grant(upgrade));
        }
    }
}

impl On<Completed> for GrantUpgradeCreate {
    fn on(&self, (): &mut (), own: Self::Own<'_>, _: &Completed, cx: &mut Context<'_>) {
        self.create(&mut (), own, cx);
    }
}
