//! Bodies, armor and healing.

mod active;
mod armor_upgrade;
mod auto_heal;
mod base_regenerate;
mod heal_lock;
mod highlander;
mod hive;
mod immortal;
mod inactive;
mod max_health_upgrade;
mod params;
mod propaganda;
mod stand_in;
mod subdual;
mod undead;

use phalanx_core::prelude::*;

use crate::model::{Armor, ArmorSets, Demote, Heal, MakeInvulnerable, status};

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<Armor>().facet::<ArmorSets>().effect::<params::KillPilot>();
    registry.class(class!(active::ActiveBody));
    registry.class(class!(active::ActiveBody).named("StructureBody"));
    registry.class(class!(immortal::ImmortalBody));
    registry.class(class!(highlander::HighlanderBody));
    registry.class(class!(hive::HiveStructureBody));
    registry.class(class!(undead::UndeadBody));
    registry.class(class!(inactive::InactiveBody));
    registry.class(class!(auto_heal::AutoHealBehavior, hears Demote));
    registry.class(class!(base_regenerate::BaseRegenerateUpdate));
    registry.class(class!(propaganda::PropagandaTowerBehavior));
    registry.class(class!(armor_upgrade::ArmorUpgrade));
    registry.class(class!(max_health_upgrade::MaxHealthUpgrade));
    registry.class(class!(heal_lock::HealLock, hears Heal, MakeInvulnerable).named("Patient"));
    registry.class(class!(subdual::Subdual).owning([status::SUBDUED]));
}

/// Gives a template the implicit modules that go with its body.
pub(super) fn attach_body_modules(setup: &mut Setup<'_>) {
    stand_in::stand_in_for_inert_body(setup);
    heal_lock::attach(setup);
    subdual::attach(setup);
}
