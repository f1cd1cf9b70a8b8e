//! Power, its shortage, and radar.

mod overcharge;
mod plant;
mod radar;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub use self::radar::has_radar;
use crate::model::Overcharge;

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(overcharge::OverchargeBehavior, hears TeamChanged; obeys Overcharge));
    registry.class(class!(plant::PowerPlantUpdate));
    registry.class(class!(plant::PowerPlantUpgrade));
    registry.class(class!(radar::RadarUpdate));
    registry.class(class!(radar::RadarUpgrade));
}
