//! The orders to build, repair and sell structures.

use phalanx_core::prelude::*;

/// The order to pay for a structure, mark out its site, and go and put it up.
#[derive(State, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Build {
    /// The template of the structure.
    pub template: TemplateId,
    /// Its centre.
    pub at: Vec2,
    /// Which way it faces. Zero stands for its `PlacementViewAngle`.
    pub heading: Vec2,
    /// The [label](crate::scenario::Labels) that the site gets.
    pub label: Option<String>,
}

impl Build {
    /// An order for a structure that faces its usual way and has no label.
    pub const fn new(template: TemplateId, at: Vec2) -> Self {
        Self { template, at, heading: Vec2::ZERO, label: None }
    }
}

impl Order for Build {
    const FORMS: &[OrderForm] = &[OrderForm::new(
        "Build",
        &[
            OrderArgument::new("template"),
            OrderArgument::new("at"),
            OrderArgument::new("facing").field("heading").kind(ArgumentKind::Angle).or("None"),
            OrderArgument::new("label").kind(ArgumentKind::NewLabel),
        ],
    )];
}

/// The order to build a row of LINEBUILD structures, such as a wall. It passes over the pieces that
/// have no room, or cannot be paid for.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct BuildLine {
    /// The template of the pieces.
    pub template: TemplateId,
    /// The centre of the first.
    pub from: Vec2,
    /// Where the row ends.
    pub to: Vec2,
}

impl Order for BuildLine {}

/// The order to repair a structure, or to go on with a site.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Repair {
    /// The structure.
    pub target: ObjectId,
}

impl Order for Repair {}

/// The order to take a structure down for a share of its cost, or to remove a site for all that was
/// paid.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sell;

impl Order for Sell {}
