//! Where a new unit appears, and what it does first.

use phalanx_core::prelude::*;

/// The facet of a template that has an exit. Places are in its own frame.
#[derive(Clone, Copy, Default)]
pub(crate) struct Exit {
    pub(crate) create_point: Vec3,
    pub(crate) natural_rally_point: Vec2,
    pub(crate) departure: Departure,
    /// The wait between two units, after the first `burst`.
    pub(crate) delay: Ticks,
    pub(crate) burst: u32,
    /// Whether units that its transports drop by parachute leave by it.
    pub(crate) takes_paratroops: bool,
    /// For how long a new unit is hidden, if its maker is.
    pub(crate) lends_stealth: Ticks,
    /// Whether it has a post for each spawn.
    pub(crate) has_posts: bool,
}

/// What a new unit does.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Departure {
    /// It goes to the natural rally point, and on to the player's.
    #[default]
    Rally,
    /// It does that, and then gathers supplies if it can.
    Gather,
    /// It takes a parking space if it needs one, and otherwise rallies.
    Park,
    /// It is held at a post on its maker.
    Stay,
}

/// Where a new unit appears, if its maker's template has an exit.
pub fn exit_point(maker: &Template, position: Vec3, heading: Vec2) -> Option<Vec3> {
    let point = maker.facet::<Exit>()?.create_point;
    let place = position + heading.rotate(point.truncate()).extend(point.z);
    Some(if place.is_finite() { place } else { position })
}

/// An effect that has a unit, which was spawned at the [`exit_point`], leave by its maker's exit.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
#[state(name = "SendOff")]
pub struct LeaveByExit {
    /// What has the exit.
    pub maker: ObjectId,
    /// The new unit.
    pub unit: ObjectId,
}

/// An effect that sends a unit to an object's rally point, if that has one.
#[derive(State, Clone, Copy)]
pub(crate) struct GoToRally {
    pub(crate) from: ObjectId,
    pub(crate) unit: ObjectId,
}
