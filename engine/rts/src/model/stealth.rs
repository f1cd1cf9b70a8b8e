//! What other classes know of stealth.

use phalanx_core::prelude::*;

use crate::model::status;

/// A message that switches on an object's `StealthUpdate`, if it has one.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cloak;

/// A message to a container that one of its riders has fired.
#[derive(State, Clone)]
pub(crate) struct RiderFired;

/// The facet of a template whose stealth is a gift, which does not keep it from picking fights.
pub(crate) struct FightsWhileStealthed;

/// Whether a garrison shows no sign of its occupants.
#[inline]
pub(crate) fn looks_empty(building: &Seen<'_>) -> bool {
    building.has(status::LOOKS_EMPTY) && !building.has(status::DETECTED)
}

/// A message that switches an object's `StealthDetectorUpdate` on or off.
#[derive(State, Clone, Copy)]
pub(crate) struct SwitchDetector(pub(crate) bool);

/// An effect that hides a visitor for a while, if the supply centre that it has been to is hidden.
#[derive(State, Clone, Copy)]
pub(crate) struct LendStealth {
    pub(crate) center: ObjectId,
    pub(crate) visitor: ObjectId,
    pub(crate) lasts: Ticks,
}

/// It exists once a garrison has looked empty. Until then, detectors need not search for any.
#[derive(State, Clone, Default)]
pub(crate) struct HiddenGarrisons;

impl WorldModule<Simulation> for HiddenGarrisons {}

/// The facet of a template that shows hidden enemies.
pub(crate) struct Detects;
