//! Building sites and builders, as other classes see them.

use phalanx_core::Amounts;
use phalanx_core::prelude::*;

/// The part of whatever can be constructed. It has nothing in it once that is done.
#[derive(State, Clone, Default)]
#[state(name = "Site")]
pub(crate) struct BuildSite(pub(crate) Option<Box<BuildProgress>>);

impl Part for BuildSite {}

#[derive(State, Clone)]
#[state(name = "Works")]
pub(crate) struct BuildProgress {
    /// The money and the other resources that it has cost.
    pub(crate) paid: i64,
    pub(crate) materials: Amounts,
    /// In ticks at full speed.
    pub(crate) done: f32,
    pub(crate) needed: f32,
    /// Builders do not stack, so only the first in a tick counts.
    pub(crate) worked_at: Option<Tick>,
}

/// Heard by a structure's modules when a builder has finished it.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Completed;

/// The facet of a template that takes [`Build`](crate::Build).
pub(crate) struct IsBuilder;

/// The weapon condition of a builder that is free to clear mines.
pub(crate) const MINE_CLEARING: &str = "MINE_CLEARING_DETAIL";

/// Heard by a structure's modules as its sale begins.
#[derive(State, Clone)]
pub(crate) struct SaleBegun;
