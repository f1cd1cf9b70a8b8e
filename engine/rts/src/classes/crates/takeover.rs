//! `ConvertToCarBombCrateCollide` and `ConvertToHijackedVehicleCrateCollide`.

use phalanx_core::prelude::*;

use crate::model::{Pickup, Takeover, TakesOverVehicles};

/// Told to enter a ground vehicle that has a CARBOMB weapon set, it takes that over and is used up.
#[derive(Params)]
#[params(unused = "FXList")]
pub(super) struct ConvertToCarBombCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
}

impl Module for ConvertToCarBombCrateCollide {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(TakesOverVehicles {
            pickup: self.pickup.clone(),
            takeover: Takeover::CarBomb,
        });
    }
}

/// Told to enter an enemy's ground vehicle that has no riders, it takes that over and is used up.
#[derive(Params)]
#[params(unused = "FXList")]
pub(super) struct ConvertToHijackedVehicleCrateCollide {
    #[param(flatten)]
    pickup: Pickup,
}

impl Module for ConvertToHijackedVehicleCrateCollide {
    type State = ();
    type Own<'a> = ();

    fn install(&mut self, setup: &mut Setup<'_>) {
        setup.set_facet(TakesOverVehicles {
            pickup: self.pickup.clone(),
            takeover: Takeover::Hijack,
        });
    }
}
