//! The orders that factories take.

use phalanx_core::Upgrade;
use phalanx_core::prelude::*;

use crate::model::powers::Science;

/// Pay for a unit, and put it at the end of the queue.
#[derive(State, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Produce {
    /// The template of the unit.
    pub template: TemplateId,
    /// The [label](crate::scenario::Labels) that the unit gets.
    pub label: Option<String>,
}

impl Produce {
    /// An order for a unit with no label.
    pub const fn new(template: TemplateId) -> Self {
        Self { template, label: None }
    }
}

/// Pay for an upgrade, and put it at the end of the queue.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Research {
    /// The upgrade to research.
    pub upgrade: Id<Upgrade>,
}

/// Take the newest entry off the queue, and get its price back.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Cancel;

/// Say where new units go.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct SetRally {
    /// The place that new units go to.
    pub to: Vec2,
}

/// Spend the owner's [points](crate::Career::points) on a science. Any factory takes it.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Learn {
    /// The science to learn.
    pub science: Id<Science>,
}

impl Order for Produce {
    const FORMS: &[OrderForm] = &[OrderForm::new(
        "Produce",
        &[OrderArgument::new("template"), OrderArgument::new("label").kind(ArgumentKind::NewLabel)],
    )];
}
impl Order for Research {}
impl Order for Cancel {}
impl Order for SetRally {}
impl Order for Learn {}
