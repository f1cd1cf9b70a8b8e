//! Special powers and the sciences that unlock them. What a power does is up to a class.

mod definition;
mod handlers;
mod science;

pub use self::definition::{
    Cast, CastOption, Casting, Charge, Charges, PowerTerms, SpecialPower, Target, TargetKind,
};
pub(crate) use self::handlers::{Handling, PowerHandlers};
pub use self::science::{GrantScience, Science, Sciences};
