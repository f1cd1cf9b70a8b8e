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

phalanx_core::refusals! {
    pub(crate) mod refusal {
        NO_SUCH_POWER = "it does not have this power",
        POWER_NOT_FOR_PLAYERS = "players cannot use this power",
        CANNOT_CAST_NOW = "it cannot use powers now",
        LACKS_SCIENCE = "its owner lacks the science",
        POWER_NOT_READY = "the power is not ready",
        NO_SUCH_PLACE = "there is no such place",
        NO_SUCH_TARGET = "there is no such target",
        WRONG_KIND_OF_TARGET = "the power cannot be cast on that",
        OUT_OF_RANGE = "the target is out of range",
    }
}
