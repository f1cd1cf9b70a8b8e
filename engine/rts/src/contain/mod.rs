//! Objects that ride in others.
//!
//! A class only has to implement [`Contain`](crate::Contain), which says who gets a seat. A
//! rule gives its template the implicit `Carrier`, which does the rest as the [`Hatch`] says.

mod boarding;
mod carrier;
mod clearing;
mod garrison;
mod heal;
mod hold;
mod interface;
mod leaving;
mod overlord;
mod parachute;
mod passengers_fire;
mod rider_change;
mod terms;
mod transport;
mod transport_ai;
mod tunnel;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub use self::boarding::{Arrived, Embark, Load};
pub(crate) use self::boarding::{Call, Inquiry, embark};
pub(crate) use self::clearing::Clearing;
pub use self::hold::{Alighted, Boarded, Hatch, container_of, riders};
pub(crate) use self::hold::{Hold, Lands, host_of, refresh};
pub use self::interface::{Boarding, Contain, ContainInterface, Seat};
pub use self::leaving::Disembark;
pub(crate) use self::leaving::{Unload, disembark, turn_out};
pub(crate) use self::overlord::experience_sink;
pub use self::parachute::DropZone;
pub(crate) use self::transport::TransportContain;
use crate::Attack;

/// The order to go into a container, up to a dock, or down to an airfield.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Enter {
    /// Which.
    pub target: ObjectId,
}

impl Order for Enter {}

/// The order to let all riders out.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Evacuate;

impl Order for Evacuate {}

pub(crate) fn register(registry: &mut Registry) {
    registry.template_rule("rts.contain", carrier::attach);
    registry.world_module::<hold::Seats>();
    registry.effect::<Inquiry>().effect::<Call>().effect::<Embark>().effect::<boarding::Stow>();
    registry.effect::<Disembark>().effect::<Unload>().effect::<carrier::Upkeep>();
    registry.effect::<tunnel::Nurse>().effect::<passengers_fire::Unleash>();
    registry.effect::<parachute::Canopy>().effect::<overlord::Mirror>();
    registry.class(class!(carrier::Carrier,
        hears Boarded, Alighted, hold::Stirred, Load, Death, TeamChanged; obeys Evacuate, Attack));
    registry.class(class!(garrison::GarrisonContain, hears Boarded, Alighted, TeamChanged));
    registry.class(class!(heal::HealContain));
    registry.class(class!(overlord::OverlordContain, obeys Attack));
    registry.class(class!(overlord::OverlordContain, obeys Attack).named("HelixContain"));
    registry.class(class!(parachute::ParachuteContain, hears DropZone));
    registry.class(class!(passengers_fire::PassengersFireUpgrade));
    registry.class(class!(rider_change::RiderChangeContain, hears Boarded, Alighted));
    registry.declare::<Condition>("RIDER1 RIDER2 RIDER3 RIDER4 RIDER5 RIDER6 RIDER7 RIDER8");
    registry.class(class!(TransportContain));
    registry.class(class!(transport_ai::TransportAIUpdate, obeys Attack));
    registry.class(class!(tunnel::TunnelContain));
}
