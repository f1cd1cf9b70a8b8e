//! `DestroyDie`.

use phalanx_core::prelude::*;

/// Removes the object as it dies.
#[derive(Params)]
pub(super) struct DestroyDie {
    #[param(flatten)]
    when: DieFilter,
}

impl Module for DestroyDie {
    type State = ();
    type Own<'a> = ();
}

impl Die for DestroyDie {
    fn filter(&self) -> &DieFilter {
        &self.when
    }

    fn die(&self, (): &mut (), (): (), _: &Hit, cx: &mut Context<'_>) {
        cx.remove();
    }
}
