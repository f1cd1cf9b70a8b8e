//! Hiding, and finding what hides.

mod detector;
mod grant;
mod update;
mod upgrade;

use phalanx_core::prelude::*;

use crate::model::{Cloak, RiderFired, status};

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(detector::StealthDetectorUpdate));
    registry.class(class!(grant::GrantStealthBehavior));
    registry.class(
        class!(update::StealthUpdate, hears Cloak, RiderFired, Death)
            .owning([status::STEALTHED, status::CAN_STEALTH]),
    );
    registry.class(class!(upgrade::StealthUpgrade));
}
