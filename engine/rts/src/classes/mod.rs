//! The standard module classes, in a folder for each concept.
//!
//! No folder imports another. What two of them share is in `model`. To add a class, write its file
//! and add a line to the `register` of its folder.
//!
//! The names of classes, of tags and of `State` types are in hashes and saves. Where the Rust name
//! differs, `named` or `#[state(name)]` gives the stored one, which must not change.

mod ai;
mod aircraft;
mod becoming;
mod body;
mod compose;
mod construction;
mod contain;
mod crates;
mod creation;
mod death;
mod economy;
mod energy;
mod hazards;
mod mines;
mod minions;
mod modifiers;
mod movement;
mod powers;
mod presence;
mod production;
mod projectiles;
mod rules;
mod score;
mod stealth;
mod supply;
mod upgrades;
mod uses;
mod veterancy;
mod weapons;

use phalanx_content::Interfaces;
use phalanx_core::prelude::*;

pub(crate) use self::ai::attach_alarm;
pub(crate) use self::construction::DozerAIUpdate;
pub(crate) use self::contain::{TransportContain, disembark, embark, refresh};
pub use self::crates::CrateData;
pub(crate) use self::death::attach_projectile_removal;
pub use self::energy::has_radar;
pub use self::movement::way_ahead;
pub(crate) use self::production::attach_buttons;
pub(crate) use self::supply::SupplyTruckAIUpdate;

/// An object has one AI. It is a module of one of these classes, or of one that a preset adds.
const AI_CLASSES: &str = "AIUpdateInterface DeliverPayloadAIUpdate DeployStyleAIUpdate
    DozerAIUpdate JetAIUpdate MissileAIUpdate SupplyTruckAIUpdate TransportAIUpdate WanderAIUpdate";

pub(crate) fn register(registry: &mut Registry) {
    let dialect = registry.dialect_mut();
    dialect.reserve_classes(AI_CLASSES, Interfaces::UPDATE).exclusive_classes(AI_CLASSES);
    ai::register(registry);
    aircraft::register(registry);
    becoming::register(registry);
    body::register(registry);
    compose::register(registry);
    construction::register(registry);
    contain::register(registry);
    crates::register(registry);
    creation::register(registry);
    death::register(registry);
    economy::register(registry);
    energy::register(registry);
    hazards::register(registry);
    mines::register(registry);
    minions::register(registry);
    modifiers::register(registry);
    movement::register(registry);
    powers::register(registry);
    production::register(registry);
    projectiles::register(registry);
    score::register(registry);
    stealth::register(registry);
    supply::register(registry);
    upgrades::register(registry);
    veterancy::register(registry);
    weapons::register(registry);
    rules::register(registry);
}
