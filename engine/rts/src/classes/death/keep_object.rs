//! `KeepObjectDie`.

use phalanx_core::prelude::*;

/// Leaves the corpse, just by being a DIE module that does not remove it.
#[derive(Params)]
pub(super) struct KeepObjectDie {
    #[param(flatten)]
    when: DieFilter,
}

impl Module for KeepObjectDie {
    type State = ();
    type Own<'a> = ();
}

impl Die for KeepObjectDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), (): (), _: &Hit, _: &mut Context<'_>) {}
}
