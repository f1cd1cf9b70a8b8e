//! `WorkerAIUpdate`.

use phalanx_core::prelude::*;

use crate::classes::{DozerAIUpdate, SupplyTruckAIUpdate};
use crate::generals::names::WORKER_SUPPLY_UPGRADE;

/// A builder that is also a harvester, once it is told to dock or to gather.
#[derive(Params)]
pub(super) struct WorkerAIUpdate {
    #[param(flatten)]
    building: DozerAIUpdate,
    #[param(flatten)]
    hauling: SupplyTruckAIUpdate,
}

impl Module for WorkerAIUpdate {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.attach("Building", self.building.clone());
        self.hauling.attach(WORKER_SUPPLY_UPGRADE, true, setup);
    }
}
