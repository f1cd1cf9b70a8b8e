//! `DeletionUpdate`.

use phalanx_core::prelude::*;

use super::lifetime::Span;

/// Removes the object after a while, without a death.
#[derive(Params)]
pub(super) struct DeletionUpdate {
    #[param(flatten)]
    span: Span,
}

impl Module for DeletionUpdate {
    type State = ();
    type Own<'a> = ();
}

impl Create for DeletionUpdate {
    fn create(&self, (): &mut (), (): (), cx: &mut Context<'_>) {
        self.span.start(cx);
    }
}

impl Update for DeletionUpdate {
    const STARTS_ASLEEP: bool = true;
    const WHILE_DEAD: bool = true;

    fn update(&self, (): &mut (), (): (), cx: &mut Context<'_>) -> Sleep {
        cx.remove();
        Sleep::Forever
    }
}
