//! The facets that say how a container treats its riders.

use phalanx_core::prelude::*;

/// The facet that says how a container treats its riders. A CONTAIN class may set it in `install`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Hatch {
    /// The wait between two riders who are told to leave.
    pub exit_delay: Ticks,
    /// Whether they wait for as long as it is in the air.
    pub waits_for_ground: bool,
    /// Whether they leave with its velocity.
    pub passes_velocity: bool,
    /// Whether they have those of its modifiers that change only weapons.
    pub passes_bonuses: bool,
    /// A modifier that they have.
    pub bonus: Option<Id<Modifier>>,
    /// How far above it exposed riders are.
    pub perch: f32,
    /// What becomes of them if it dies in the air, over water or on a cliff.
    pub(crate) trapped: TrappedRiders,
    /// Whether they pass their experience on to it.
    pub(crate) takes_experience: bool,
    /// At how many points of its edge they get out. At 0 they stay where it is. Without a number each
    /// has a point of its own.
    pub(crate) exit_paths: Option<u32>,
    /// Whether those of a computer player are AGGRESSIVE once they are out.
    pub(crate) makes_aggressive: bool,
    /// Whether they look for a fight as they leave.
    pub(crate) alerts: bool,
    /// Whether they go where it goes, if that is not up to its kind.
    pub(crate) is_mobile: Option<bool>,
}

impl Hatch {
    pub(crate) fn of(template: Option<&Template>) -> Self {
        template.and_then(Template::facet).copied().unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum TrappedRiders {
    #[default]
    Killed,
    Removed,
    Dropped,
}

/// The facet of a flying container that comes down for riders to get in or out.
pub(crate) struct LandsForRiders;

/// The facet of a container, with the way to put all its riders out before it is sold.
pub(crate) struct EjectsRiders(pub(crate) fn(&mut Simulation, ObjectId));

/// The facet of a vehicle that is nothing without its one rider.
pub(crate) struct NeedsRider;
