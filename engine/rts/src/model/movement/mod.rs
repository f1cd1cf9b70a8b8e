//! What classes know of how an object moves.

mod bodies;
mod forces;
mod locomotor;
mod locomotor_set;
mod motion;
mod movement_class;
mod spot;

pub(crate) use self::bodies::bodies;
pub(crate) use self::forces::{AddVelocity, Mass, Nudge, Shock, Slide};
pub use self::forces::{Impulse, Velocity};
pub(crate) use self::locomotor::{Appearance, Drive, HeightRule, LocomotorSets, Rates, top_speed};
pub use self::locomotor::{Locomotor, cruise_height};
pub use self::locomotor_set::LocomotorSet;
pub(crate) use self::locomotor_set::set_names::KEYWORDS as SET_NAMES;
pub use self::motion::{Goal, Motion};
pub(crate) use self::motion::{GroupMove, GroupSize, Leg};
pub(crate) use self::movement_class::{
    MOST_OWN_GROUNDS, MovementClass, ground_of, half_width, surface_of,
};
pub(crate) use self::spot::Spot;
