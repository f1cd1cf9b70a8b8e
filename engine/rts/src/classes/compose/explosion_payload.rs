//! `ExplosionPayload`.

use phalanx_core::prelude::*;

use super::damage_payload::DamageParams;
use super::payload::{Delivery, Payload};
use super::selection::Reach;

/// Makes an explosion: an object to show it, and damage to all within a radius.
#[derive(Params)]
pub(super) struct ExplosionPayload {
    /// The descriptor that shows the explosion. It should remove itself.
    descriptor: Option<TemplateId>,
    #[param(flatten)]
    reach: Reach,
    #[param(flatten)]
    hits: DamageParams,
}

impl Payload for ExplosionPayload {
    fn check(&self, setup: &mut Setup<'_>) {
        self.reach.check(setup);
        self.hits.check(setup);
    }

    fn deliver(&self, Delivery { arguments, at, heading }: Delivery, cx: &mut Context<'_>) {
        for victim in self.reach.find(at.truncate(), |_| true, &arguments, cx) {
            self.hits.deal(victim, &arguments, cx);
        }
        if let Some(descriptor) = self.descriptor {
            cx.spawn(descriptor, at).facing(heading).arguments(arguments);
        }
    }
}
