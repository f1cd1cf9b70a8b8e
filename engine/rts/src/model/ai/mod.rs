//! How other classes work with an object's AI.

mod errand;
mod params;
mod signals;

pub use self::errand::{Errand, Mission, Progress, Ticket};
pub(crate) use self::params::{AiKeys, AiParams, Eagerness};
pub(crate) use self::signals::{Invited, PASS_ON, Reseated, Thinks, TurnedAway};
