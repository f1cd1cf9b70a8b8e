//! Objects that ride in others.
//!
//! A class only has to implement [`Contain`](crate::Contain), which says who gets a seat. A
//! rule gives its template the implicit `Carrier`, which does the rest as the [`Hatch`] says.

mod boarding;
mod carrier;
mod garrison;
mod heal;
mod leaving;
mod overlord;
mod parachute;
mod params;
mod passengers_fire;
mod rider_change;
mod riding;
mod takeover;
mod transport;
mod transport_ai;
mod tunnel;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub(crate) use self::boarding::embark;
pub(crate) use self::carrier::attach_carrier;
pub(crate) use self::leaving::disembark;
pub(crate) use self::riding::refresh;
pub(crate) use self::transport::TransportContain;
use crate::model::{
    Alighted, Attack, Boarded, Call, Disembark, DropZone, Embark, Evacuate, Inquiry, Load, Seats,
    Stirred, Unload,
};

pub(crate) fn register(registry: &mut Registry) {
    registry.world_module::<Seats>();
    registry.effect::<Inquiry>().effect::<Call>().effect::<Embark>().effect::<boarding::Stow>();
    registry.effect::<Disembark>().effect::<Unload>().effect::<carrier::Upkeep>();
    registry.effect::<tunnel::Nurse>().effect::<passengers_fire::Unleash>();
    registry.effect::<parachute::Canopy>().effect::<overlord::Mirror>();
    registry.class(class!(carrier::Carrier,
        hears Boarded, Alighted, Stirred, Load, Death, TeamChanged; obeys Evacuate, Attack));
    registry.class(class!(garrison::GarrisonContain, hears Boarded, Alighted, TeamChanged));
    registry.class(class!(heal::HealContain));
    registry.class(class!(overlord::OverlordContain, obeys Attack));
    registry.class(class!(overlord::OverlordContain, obeys Attack).named("HelixContain"));
    registry.class(class!(parachute::ParachuteContain, hears DropZone));
    registry.class(class!(passengers_fire::PassengersFireUpgrade));
    registry.class(class!(rider_change::RiderChangeContain, hears Boarded, Alighted));

    registry.class(class!(TransportContain));
    registry.class(class!(transport_ai::TransportAIUpdate, obeys Attack));
    registry.class(class!(tunnel::TunnelContain));
}
