//! `ImmortalBody`.

use phalanx_core::prelude::*;

use super::params::{BodyParts, Vitals};

/// Never drops below 1 health.
#[derive(Params)]
pub(super) struct ImmortalBody {
    #[param(flatten)]
    vitals: Vitals,
}

impl Module for ImmortalBody {
    type State = ();
    type Own<'a> = BodyParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.vitals.install(setup);
    }
}

impl Body for ImmortalBody {
    fn take_hit(&self, (): &mut (), own: BodyParts<'_>, hit: &Hit, cx: &mut Context<'_>) -> Impact {
        let amount = Vitals::amount(hit, own.health);
        self.vitals.absorb(own, hit, amount, 1.0, cx)
    }
}
