//! An object's velocity, and the messages that push it.

use phalanx_core::prelude::*;

use crate::model::keywords::status;

/// The distance that an object with physics covers in a tick, along each axis.
#[derive(State, Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity(pub Vec3);

impl Part for Velocity {}

/// A message that changes the velocity of an object with physics by force over mass, at once.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[state(name = "Kick")]
pub struct Impulse {
    /// The force.
    pub force: Vec3,
    /// The object's mass from now on, if it is to change.
    pub mass: Option<f32>,
    /// Whether it bounces from now on.
    pub bounces: bool,
}

impl Impulse {
    /// Only a force.
    pub const fn new(force: Vec3) -> Self {
        Self { force, mass: None, bounces: false }
    }
}

/// A message that throws an object on the ground with a force.
#[derive(State, Clone, Copy)]
pub(crate) struct Shock(pub(crate) Vec3);

impl Shock {
    pub(crate) fn moves(flags: &Flags<Status>) -> bool {
        ![status::HELD, status::AIRBORNE_TARGET].iter().any(|&flag| flags.has(flag))
    }
}

/// Wakes a standing object, to see whether it must make room.
#[derive(State, Clone, Copy)]
pub(crate) struct Nudge;

/// A message that changes how an object with physics slides from now on.
#[derive(State, Clone, Copy, Default)]
pub(crate) struct Slide {
    /// The share of its speed that it loses in a tick, besides.
    pub(crate) extra_friction: f32,
    /// An obstacle that does not stop it.
    pub(crate) passes_through: Option<ObjectId>,
}

/// A message that adds to the velocity of an object with physics, whatever its mass.
#[derive(State, Clone, Copy)]
pub(crate) struct AddVelocity(pub(crate) Vec3);

/// The facet of an aircraft with physics.
#[derive(Clone, Copy)]
pub(crate) struct Mass(pub(crate) f32);
