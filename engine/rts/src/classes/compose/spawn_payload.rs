//! `SpawnPayload`.

use phalanx_core::prelude::*;

use super::instancing::Instancing;
use super::payload::{Delivery, Payload};

/// Instances another descriptor, or its own for a chain.
#[derive(Params)]
pub(super) struct SpawnPayload {
    #[param(flatten)]
    instancing: Instancing,
}

impl Payload for SpawnPayload {
    fn check(&self, setup: &mut Setup<'_>) {
        self.instancing.check(setup);
    }

    fn deliver(&self, delivery: Delivery, cx: &mut Context<'_>) {
        self.instancing.spawn(delivery, cx);
    }
}
