//! What players pay for: who offers it, who may have it, and what is queued.

mod airfield;
mod button;
mod command_set;
mod discount;
mod eligibility;
mod exit;
mod item;
mod offers;
mod price;
mod queue;

pub(crate) use self::airfield::{
    Airfield, AirfieldAssigned, AirfieldDestroyed, ParkingSpaces, UsesAirfield, are_allied, assign,
    can_park, needs_space, park_new,
};
pub(crate) use self::button::{ButtonOption, CommandButton, Deed, Presser, first_usable};
pub(crate) use self::command_set::{CommandSet, CommandSetOverride};
pub(crate) use self::discount::{Discount, Discounting};
pub use self::eligibility::price_of;
pub(crate) use self::eligibility::{buy, check_production};
pub(crate) use self::exit::{Departure, Exit, GoToRally};
pub use self::exit::{LeaveByExit, exit_point};
pub use self::item::Item;
pub use self::offers::{Offer, offers};
pub(crate) use self::price::{Price, refund, with_money, without_money};
pub use self::queue::queue_of;
pub(crate) use self::queue::{BusyFactories, Door, Job, MaxQueueLength, Queue, jobs, time_factor};

pub(crate) use self::offers::listed_items;
