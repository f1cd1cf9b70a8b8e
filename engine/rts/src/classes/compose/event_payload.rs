//! `EventPayload`.

use phalanx_core::descriptor::{Arguments, Signal, Text};
use phalanx_core::prelude::*;

use super::instancing::Overrides;
use super::payload::{Delivery, Payload};

/// Announces an event, for the payloads and scripts of this or other objects.
#[derive(Params)]
pub(super) struct EventPayload {
    /// Its name. It carries `$point`, `$target` and the `Arguments`.
    event: Text,
    #[param(flatten)]
    overrides: Overrides,
}

impl Payload for EventPayload {
    fn check(&self, setup: &mut Setup<'_>) {
        self.overrides.check(setup);
    }

    fn deliver(&self, delivery: Delivery, cx: &mut Context<'_>) {
        let target = delivery.arguments.get("target").cloned();
        let mut arguments = Arguments::default().with("point", delivery.at).with("target", target);
        arguments.overlay(&self.overrides.evaluate(&delivery.arguments));
        cx.announce(Signal { name: self.event.clone(), arguments });
    }
}
