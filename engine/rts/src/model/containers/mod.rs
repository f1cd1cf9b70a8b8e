//! Objects that ride in others: the interface of containers, their riders and their messages.

mod garrison_kill;
mod hatch;
mod interface;
mod messages;
mod rider_list;

pub(crate) use self::garrison_kill::{GarrisonKill, Occupants};
pub use self::hatch::Hatch;
pub(crate) use self::hatch::{EjectsRiders, LandsForRiders, NeedsRider, TrappedRiders};
pub use self::interface::{Boarding, Contain, ContainInterface, Seat};
pub use self::messages::{Alighted, Boarded, Disembark, DropZone, Embark, Load};
pub(crate) use self::messages::{
    CalledBy, DroppedOn, EnterAttempt, EnterRequest, HitRiders, RidersChanged, Unload,
};
pub(crate) use self::rider_list::{ContainerIndex, Rider, RiderList, experience_sink, host_of};
pub use self::rider_list::{container_of, riders};
