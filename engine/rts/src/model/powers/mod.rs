//! Special powers and the sciences that unlock them. What a power does is up to a class.

mod casting;
mod definition;
mod granting;
mod science;
mod shared_timers;

pub use self::casting::{Castable, PowerInterface, UsedPower};
pub use self::definition::{
    Cast, Casting, Charge, Charges, PowerTerms, SpecialPower, Target, TargetKind,
};
pub use self::science::{GrantScience, Science, Sciences};
