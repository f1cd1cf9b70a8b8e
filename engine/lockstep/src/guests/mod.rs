//! Those who come after the start: players who were dropped, and observers.
//!
//! A guest takes no turns and has no vote, so the match never waits for it. It calls every member.
//! One sends it a save, and all send it each tick's orders, so it loses nothing if a member goes.
//!
//! A player who comes back makes a key, which each member vouches for in its turns. Once a majority
//! has, any member can pass on the orders that the player has signed, and none can make one up.

mod admission;
mod following;
mod hosting;
mod messages;

pub(crate) use self::admission::Admission;
pub(crate) use self::following::Guest;
pub(crate) use self::hosting::{Hosting, House};
