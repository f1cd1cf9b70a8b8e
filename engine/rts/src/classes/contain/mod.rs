//! Objects that ride in others.
//!
//! A class only has to implement [`Contain`](crate::Contain), which says who gets a seat. A
//! rule gives its template the implicit `Carrier`, which does the rest as the `Hatch` says.

mod boarding;
mod carrier;
mod garrison;
mod heal;
mod leaving;
mod overlord;
mod parachute;
mod params;
mod passengers_fire;
mod reseating;
mod rider_change;
mod riding;
mod takeover;
mod transport;
mod transport_ai;
mod tunnel;

use phalanx_core::prelude::*;
use phalanx_core::{RelationsChanged, TeamChanged};

pub(crate) use self::boarding::embark;
pub(crate) use self::carrier::attach_carrier;
pub(crate) use self::leaving::disembark;
pub(crate) use self::riding::refresh;
pub(crate) use self::transport::TransportContain;
use crate::model::{
    Alighted, Attack, Boarded, ContainerIndex, Disembark, DropZone, Embark, EnterAttempt,
    EnterRequest, Evacuate, Load, RidersChanged, Unload, condition, status,
};

pub(crate) fn register(registry: &mut Registry) {
    registry.world_module::<ContainerIndex>();
    registry
        .effect::<EnterRequest>()
        .effect::<EnterAttempt>()
        .effect::<Embark>()
        .effect::<boarding::SpawnRider>();
    registry.effect::<Disembark>().effect::<Unload>().effect::<carrier::CarrierTask>();
    registry.effect::<tunnel::HealTunnelRiders>().effect::<passengers_fire::AllowRidersToFire>();
    registry.effect::<parachute::ParachuteEffect>().effect::<overlord::CopyDamageState>();
    registry.class(
        class!(carrier::Carrier,
        hears Boarded, Alighted, RidersChanged, Load, Death, TeamChanged, RelationsChanged;
        obeys Evacuate, Attack)
        .owning([condition::LOADED]),
    );
    let garrison = class!(garrison::GarrisonContain, hears Boarded, Alighted, TeamChanged);
    registry.class(garrison.owning([status::GARRISONED]).owning([condition::GARRISONED]));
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
