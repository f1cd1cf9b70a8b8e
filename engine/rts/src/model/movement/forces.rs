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
