//! Putting structures up, repairing them, and getting rid of them.

mod dozer;
mod placement;
mod rebuild_hole;
mod selling;
mod site;
mod tech_building;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub(crate) use self::dozer::{Builds, DozerAIUpdate};
pub use self::placement::check_site;
pub use self::selling::Sell;
pub use self::site::Completed;
pub(crate) use self::site::Site;

/// The order to pay for a structure, mark out its site, and go and put it up.
#[derive(State, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Build {
    /// What to build.
    pub template: TemplateId,
    /// Its centre.
    pub at: Vec2,
    /// Which way it faces.
    pub heading: Vec2,
    /// The [label](crate::scenario::Labels) that the site gets.
    pub label: Option<String>,
}

impl Build {
    /// An order for a structure that faces along +x and has no label.
    pub const fn new(template: TemplateId, at: Vec2) -> Self {
        Self { template, at, heading: Vec2::X, label: None }
    }
}

impl Order for Build {
    const FORMS: &[OrderForm] = &[OrderForm::new(
        "Build",
        &[
            OrderArgument::new("template"),
            OrderArgument::new("at"),
            OrderArgument::new("facing").field("heading").kind(ArgumentKind::Angle).or("0"),
            OrderArgument::new("label").kind(ArgumentKind::NewLabel),
        ],
    )];
}

/// The order to repair a structure, or to go on with a site.
#[derive(State, Clone, Copy, Debug, PartialEq)]
pub struct Repair {
    /// The structure.
    pub target: ObjectId,
}

impl Order for Repair {}

pub(crate) fn register(registry: &mut Registry) {
    registry.template_rule("rts.property", selling::attach);
    registry.show(site::show);
    registry.effect::<site::Commission>().effect::<site::Toil>().effect::<selling::Sale>();
    registry.effect::<rebuild_hole::Rebuild>();
    registry.class(class!(DozerAIUpdate, hears site::Assigned; obeys Build, Repair));
    registry.class(class!(selling::Property, obeys Sell));
    registry.class(class!(rebuild_hole::RebuildHoleExposeDie));
    registry.class(class!(rebuild_hole::RebuildHoleBehavior,
        hears rebuild_hole::Remember, rebuild_hole::Hired));
    registry.class(class!(tech_building::TechBuildingBehavior, hears TeamChanged));
}
