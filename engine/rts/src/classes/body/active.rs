//! `ActiveBody`, which also serves as `StructureBody`.

use phalanx_core::prelude::*;

use super::params::{BodyParams, BodyParts};

/// Has health, and dies when it runs out.
#[derive(Params)]
pub(super) struct ActiveBody {
    #[param(flatten)]
    body: BodyParams,
}

impl Module for ActiveBody {
    type State = ();
    type Own<'a> = BodyParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.body.install(setup);
    }
}

impl Body for ActiveBody {
    fn take_hit(&self, (): &mut (), own: BodyParts<'_>, hit: &Hit, cx: &mut Context<'_>) -> Impact {
        let amount = BodyParams::amount(hit, own.health);
        self.body.absorb(own, hit, amount, 0.0, cx)
    }
}
