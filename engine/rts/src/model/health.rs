//! The messages that heal an object, protect it or limit its life.

use phalanx_core::prelude::*;

/// A message that heals, unless another healer has a claim on the patient.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Mend {
    /// How much, before armor.
    pub amount: f32,
    /// Who heals.
    pub healer: ObjectId,
    /// For how long other healers are then turned away.
    pub claim: Ticks,
}

/// A message that makes an object INVULNERABLE for a while.
#[derive(State, Clone)]
pub(crate) struct Shelter(pub(crate) Ticks);

/// A message that sets how much longer an object with a `LifetimeUpdate` lives.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lifetime(pub Ticks);
