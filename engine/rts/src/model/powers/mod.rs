//! Special powers and the sciences that unlock them. What a power does is up to a class.

mod casting;
mod definition;
mod granting;
mod handlers;
mod science;
mod shared_timers;

pub use self::casting::{Castable, PowerInterface, UsedPower};
pub use self::definition::{
    Cast, CastOption, Casting, Charge, Charges, PowerTerms, SpecialPower, Target, TargetKind,
};
pub(crate) use self::handlers::{Handling, PowerHandlers};
pub use self::science::{GrantScience, Science, Sciences};
pub(crate) use self::shared_timers::reload_powers;
