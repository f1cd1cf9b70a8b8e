//! Bodies, armor and healing.

mod active;
mod armor;
mod armor_upgrade;
mod auto_heal;
mod base_regenerate;
mod highlander;
mod hive;
mod immortal;
mod inactive;
mod max_health_upgrade;
mod patient;
mod propaganda;
mod subdual;
mod undead;
mod vitals;

use phalanx_core::prelude::*;

pub use self::armor::Armor;
pub(crate) use self::armor::Protection;
pub use self::patient::Mend;
pub(crate) use self::patient::Shelter;

/// How badly an object is hurt.
#[derive(Field, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum DamageState {
    Pristine,
    Damaged,
    #[param(key = "REALLYDAMAGED")]
    ReallyDamaged,
    Rubble,
}

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<Armor>().facet::<armor::ArmorSets>().effect::<vitals::Abandon>();
    registry.class(class!(active::ActiveBody));
    registry.class(class!(active::ActiveBody).named("StructureBody"));
    registry.class(class!(immortal::ImmortalBody));
    registry.class(class!(highlander::HighlanderBody));
    registry.class(class!(hive::HiveStructureBody));
    registry.class(class!(undead::UndeadBody));
    registry.class(class!(inactive::InactiveBody));
    registry.class(class!(auto_heal::AutoHealBehavior));
    registry.class(class!(base_regenerate::BaseRegenerateUpdate));
    registry.class(class!(propaganda::PropagandaTowerBehavior));
    registry.class(class!(armor_upgrade::ArmorUpgrade));
    registry.class(class!(max_health_upgrade::MaxHealthUpgrade));
    registry.class(class!(patient::Patient, hears Mend, Shelter));
    registry.class(class!(subdual::Subdual));
    registry.template_rule("rts.body", |setup| {
        vitals::stand_in_for_inert_body(setup);
        patient::attach(setup);
        subdual::attach(setup);
    });
}
