//! What classes know of how an object moves.

mod bodies;
mod forces;
mod locomotor;
mod motion;
mod movement_class;
mod spot;

pub(crate) use self::bodies::bodies;
pub use self::forces::{Impulse, Velocity};
pub(crate) use self::forces::{Nudge, Shock};
pub(crate) use self::locomotor::{Appearance, Drive, LocomotorSets, Rates, top_speed};
pub use self::locomotor::{Locomotor, LocomotorSet, cruise_height};
pub use self::motion::{Goal, Motion};
pub(crate) use self::motion::{GroupMove, GroupSize, Leg};
pub(crate) use self::movement_class::{MovementClass, half_width, surface_of};
pub(crate) use self::spot::Spot;
