//! Power, its shortage, and radar.

mod grid;
mod overcharge;
mod plant;
mod radar;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub use self::grid::{Power, power_of};
pub(crate) use self::grid::{PowerGrid, build_speed};
pub use self::overcharge::Overcharge;
pub use self::radar::has_radar;

pub(crate) fn register(registry: &mut Registry) {
    registry.template_rule("rts.power", grid::connect);
    registry.class(class!(overcharge::OverchargeBehavior, hears TeamChanged; obeys Overcharge));
    registry.class(class!(plant::PowerPlantUpdate));
    registry.class(class!(plant::PowerPlantUpgrade));
    registry.class(class!(radar::RadarUpdate));
    registry.class(class!(radar::RadarUpgrade));
}
