//! Hiding, and finding what hides.

mod detector;
mod grant;
mod update;
mod upgrade;

use phalanx_core::prelude::*;

/// A message that switches on an object's `StealthUpdate`, if it has one.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cloak;

/// A message to a container that one of its riders has fired.
#[derive(State, Clone)]
pub(crate) struct RiderFired;

/// The facet of a template whose stealth is a gift, which does not keep it from picking fights.
pub(crate) struct FightsUnseen;

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(detector::StealthDetectorUpdate));
    registry.class(class!(grant::GrantStealthBehavior));
    registry.class(class!(update::StealthUpdate, hears Cloak, RiderFired, Death));
    registry.class(class!(upgrade::StealthUpgrade));
}
