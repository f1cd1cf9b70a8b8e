//! What other classes know of stealth.

use phalanx_core::prelude::*;

/// A message that switches on an object's `StealthUpdate`, if it has one.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cloak;

/// A message to a container that one of its riders has fired.
#[derive(State, Clone)]
pub(crate) struct RiderFired;

/// The facet of a template whose stealth is a gift, which does not keep it from picking fights.
pub(crate) struct FightsWhileStealthed;
