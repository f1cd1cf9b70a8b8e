//! Power, its shortage, and radar.

mod overcharge;
mod plant;
mod radar;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub use self::radar::has_radar;
use crate::model::{Overcharge, status};

pub(crate) fn register(registry: &mut Registry) {
    registry.class(
        class!(overcharge::OverchargeBehavior, hears TeamChanged; obeys Overcharge)
            .owning([status::OVERCHARGED]),
    );
    registry.class(class!(plant::PowerPlantUpdate));
    registry.class(class!(plant::PowerPlantUpgrade).owning([status::POWER_UPGRADED]));
    registry.class(class!(radar::RadarUpdate));
    registry.class(
        class!(radar::RadarUpgrade).owning([status::HAS_RADAR, status::RADAR_NEEDS_NO_POWER]),
    );
}
