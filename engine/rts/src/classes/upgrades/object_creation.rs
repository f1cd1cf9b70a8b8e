//! `ObjectCreationUpgrade`.

use phalanx_core::prelude::*;

use crate::model::{CreationList, Origin, OriginParts};

/// Runs a creation list.
#[derive(Params)]
pub(super) struct ObjectCreationUpgrade {
    #[param(flatten)]
    trigger: Trigger,
    /// The creation list to run.
    upgrade_object: Option<Id<CreationList>>,
}

impl Module for ObjectCreationUpgrade {
    type State = ();
    type Own<'a> = (&'a Position, OriginParts<'a>);
}

impl Upgradable for ObjectCreationUpgrade {
    fn trigger(&self) -> &Trigger {
        &self.trigger
    }

    fn upgrade(&self, (): &mut (), (at, parts): Self::Own<'_>, cx: &mut Context<'_>) {
        Origin::new(*at, parts).create(self.upgrade_object, cx);
    }
}
