//! The orders that bring in money or power.

use phalanx_core::prelude::*;

/// The order to gather supplies from the nearest warehouse, until another order comes.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Gather;

impl Order for Gather {}

/// The order to sit down and earn money, until another order comes.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Hack;

impl Order for Hack {}

/// The order to overcharge a plant, or to stop.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overcharge {
    /// Whether to overcharge from now on.
    pub on: bool,
}

impl Order for Overcharge {}
