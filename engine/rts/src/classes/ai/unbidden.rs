//! The implicit module behind `ForbidPlayerCommands`.

use phalanx_core::prelude::*;

use crate::model::{Steer, refusal};

pub(super) struct Unbidden;

impl Module for Unbidden {
    type State = ();
    type Own<'a> = ();
}

/// A gunship can still be aimed.
impl Veto for Unbidden {
    fn veto(
        &self,
        (): &mut (),
        (): (),
        order: Proposal<'_>,
        _: &mut Context<'_>,
    ) -> Option<&'static str> {
        (order.issuer().is_some() && order.get::<Steer>().is_none())
            .then_some(refusal::NOT_FOR_PLAYERS)
    }
}
