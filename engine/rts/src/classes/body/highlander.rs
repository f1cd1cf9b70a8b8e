//! `HighlanderBody`.

use phalanx_core::prelude::*;

use super::params::{BodyParams, BodyParts};
use crate::model::damage;

/// Cuts any hit but an UNRESISTABLE one to 1 less than its health, before armor.
#[derive(Params)]
pub(super) struct HighlanderBody {
    #[param(flatten)]
    body: BodyParams,
}

impl Module for HighlanderBody {
    type State = ();
    type Own<'a> = BodyParts<'a>;

    fn install(&mut self, setup: &mut Setup<'_>) {
        self.body.install(setup);
    }
}

impl Body for HighlanderBody {
    fn take_hit(&self, (): &mut (), own: BodyParts<'_>, hit: &Hit, cx: &mut Context<'_>) -> Impact {
        let mut amount = BodyParams::amount(hit, own.health);
        if BodyParams::wounds(hit) && hit.damage_type != damage::UNRESISTABLE {
            amount = amount.min(own.health.current - 1.0).max(0.0);
        }
        self.body.absorb(own, hit, amount, 0.0, cx)
    }
}
