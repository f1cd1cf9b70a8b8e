//! The messages that heal an object, protect it or limit its life.

use phalanx_core::prelude::*;

/// A message that heals, unless another healer has a claim on the object.
#[derive(State, Clone, Copy, Debug, PartialEq)]
#[state(name = "Mend")]
pub struct Heal {
    /// The health to restore, before armor.
    pub amount: f32,
    /// The object that heals.
    pub healer: ObjectId,
    /// For how long other healers are then turned away.
    pub claim: Ticks,
}

/// A message that makes an object INVULNERABLE for a while.
#[derive(State, Clone)]
#[state(name = "Shelter")]
pub(crate) struct MakeInvulnerable(pub(crate) Ticks);

/// A message that sets how much longer an object with a `LifetimeUpdate` lives.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lifetime(pub Ticks);

/// What becomes of current health when the maximum changes.
#[derive(Field, Clone, Copy, Default)]
pub(crate) enum HealthChange {
    #[default]
    #[param(key = "SAME_CURRENTHEALTH")]
    SameCurrentHealth,
    PreserveRatio,
    AddCurrentHealthToo,
    FullyHeal,
}

impl HealthChange {
    pub(crate) fn apply(self, old: Health, max: f32) -> Health {
        let current = match self {
            Self::SameCurrentHealth => old.current,
            Self::PreserveRatio => max * old.ratio(),
            Self::AddCurrentHealthToo => (old.current + max - old.max).max(old.current.min(1.0)),
            Self::FullyHeal => max,
        };
        Health { current: current.min(max), max }
    }
}
