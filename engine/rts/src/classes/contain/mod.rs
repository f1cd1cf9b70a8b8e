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
mod relay;
mod reseating;
mod rider_change;
mod riding;
mod takeover;
mod transport;
mod transport_ai;
mod tunnel;

use phalanx_core::event::OrderBegan;
use phalanx_core::prelude::*;
use phalanx_core::{RelationsChanged, TeamChanged};

pub(crate) use self::boarding::embark;
pub(crate) use self::carrier::attach_carrier;
pub(crate) use self::leaving::disembark;
pub(crate) use self::riding::refresh;
pub(crate) use self::transport::TransportContain;
use crate::model::{
    Alighted, Attack, AttackGround, Boarded, CalledBy, ContainerIndex, DisabledChanged, Disembark,
    DropZone, Embark, EnterAttempt, EnterNearest, EnterRequest, Evacuate, HiddenGarrisons, Load,
    RiderFired, RidersChanged, Stop, Unload, condition, status,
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
        hears Boarded, Alighted, RidersChanged, Load, Death, TeamChanged, RelationsChanged, DisabledChanged, OrderBegan; obeys Evacuate, Attack, AttackGround, Stop)
        .owning([condition::LOADED]),
    );
    let garrison =
        class!(garrison::GarrisonContain, hears Boarded, Alighted, TeamChanged, RiderFired);
    registry.class(
        garrison.owning([status::GARRISONED, status::LOOKS_EMPTY]).owning([condition::GARRISONED]),
    );
    registry.class(class!(heal::HealContain));
    registry.class(class!(overlord::OverlordContain));
    registry.class(class!(overlord::OverlordContain).named("HelixContain"));
    registry.class(class!(parachute::ParachuteContain, hears DropZone, CalledBy));
    registry.class(class!(passengers_fire::PassengersFireUpgrade));
    registry.class(class!(rider_change::RiderChangeContain, hears Boarded, Alighted));

    registry.class(class!(TransportContain));
    registry.class(class!(transport_ai::TransportAIUpdate));
    registry.class(class!(tunnel::TunnelContain));
    relay::register(registry);
    registry.effect::<garrison::NoteHiding>().world_module::<HiddenGarrisons>();
    registry.effect::<EnterNearest>();
}
