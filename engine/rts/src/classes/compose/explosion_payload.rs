//! `ExplosionPayload`.

use phalanx_core::prelude::*;

use super::damage_payload::Harm;
use super::payload::{Delivery, Payload};
use super::selection::Reach;

/// Makes an explosion: an object to show it, and damage to all within a radius.
#[derive(Params)]
pub(super) struct ExplosionPayload {
    /// What to show. It should remove itself.
    descriptor: Option<TemplateId>,
    #[param(flatten)]
    reach: Reach,
    #[param(flatten)]
    harm: Harm,
}

impl Payload for ExplosionPayload {
    fn check(&self, setup: &mut Setup<'_>) {
        self.reach.check(setup);
        self.harm.check(setup);
    }

    fn deliver(&self, Delivery { arguments, at, heading }: Delivery, cx: &mut Context<'_>) {
        for victim in self.reach.find(at.truncate(), |_| true, &arguments, cx) {
            self.harm.deal(victim, &arguments, cx);
        }
        if let Some(descriptor) = self.descriptor {
            cx.spawn(descriptor, at).facing(heading).arguments(arguments);
        }
    }
}
