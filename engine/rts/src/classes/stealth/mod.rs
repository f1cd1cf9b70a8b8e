//! Hiding, and finding what hides.

mod detector;
mod effects;
mod grant;
mod shroud_range;
mod update;
mod upgrade;

use phalanx_core::prelude::*;

use crate::model::{Cloak, LendStealth, RiderFired, SwitchDetector, status};

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(detector::StealthDetectorUpdate, hears SwitchDetector));
    registry.class(class!(grant::GrantStealthBehavior));
    registry.class(
        class!(update::StealthUpdate, hears Cloak, RiderFired, Death, effects::StealthLent, effects::BlackMarket)
            .owning([status::STEALTHED, status::CAN_STEALTH]),
    );
    registry.class(class!(upgrade::StealthUpgrade));
    registry
        .effect::<LendStealth>()
        .effect::<effects::FindBlackMarket>()
        .effect::<effects::Detect>();
    registry.class(class!(shroud_range::DynamicShroudClearingRangeUpdate));
}
