//! The things that can be paid for.

use phalanx_core::Upgrade;
use phalanx_core::prelude::*;

/// Something to pay for.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// What a factory is told to [`Produce`](crate::Produce).
    Unit(TemplateId),
    /// What a builder is told to [`Build`](crate::Build).
    Structure(TemplateId),
    /// What a factory is told to [`Research`](crate::Research).
    Upgrade(Id<Upgrade>),
}
