//! How a power comes to be cast: its interface, its checks and its timers.

mod granting;
mod interface;
mod shared_timers;

pub use self::interface::{Castable, PowerInterface, UsedPower};
pub(crate) use self::shared_timers::reload_powers;

pub(crate) use self::shared_timers::check_ready;
