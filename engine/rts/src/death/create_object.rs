//! `CreateObjectDie`.

use phalanx_core::prelude::*;

use crate::{CreationList, Origin, OriginParts};

/// Runs a creation list as the object dies.
#[derive(Params)]
#[params(unused = "TransferPreviousHealth")]
pub(super) struct CreateObjectDie {
    #[param(flatten)]
    when: DieFilter,
    /// The list.
    creation_list: Option<Id<CreationList>>,
}

impl Module for CreateObjectDie {
    type State = ();
    type Own<'a> = (&'a Position, OriginParts<'a>);
}

impl Die for CreateObjectDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), (at, parts): Self::Own<'_>, _: &Hit, cx: &mut Context<'_>) {
        Origin::new(*at, parts).create(self.creation_list, cx);
    }
}
