//! `ImmortalBody`.

use phalanx_core::prelude::*;

use super::params::{BodyParams, BodyParts};

/// Never drops below 1 health.
#[derive(Params)]
pub(super) struct ImmortalBody {
    #[param(flatten)]
    body: BodyParams,
}

impl Module for ImmortalBody {
    type State = ();
    type Own<'a> = BodyParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.body.install(setup);
    }
}

impl Body for ImmortalBody {
    fn take_hit(&self, (): &mut (), own: BodyParts<'_>, hit: &Hit, cx: &mut Context<'_>) -> Impact {
        let amount = BodyParams::amount(hit, own.health);
        self.body.absorb(own, hit, amount, 1.0, cx)
    }
}
