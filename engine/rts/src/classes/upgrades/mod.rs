//! Classes that give, take or answer upgrades, and belong to no other concept.

mod grant_create;
mod grant_science;
mod model_condition;
mod object_creation;
mod remove_on_death;
mod replace_object;
mod status_bits;
mod sub_objects;

use phalanx_core::prelude::*;

use crate::model::Completed;

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(grant_create::GrantUpgradeCreate, hears Completed));
    registry.class(class!(model_condition::ModelConditionUpgrade));
    registry.class(class!(object_creation::ObjectCreationUpgrade));
    registry.class(class!(remove_on_death::UpgradeDie));
    registry.class(class!(replace_object::ReplaceObjectUpgrade));
    registry.class(class!(grant_science::GrantScienceUpgrade));
    registry.class(class!(sub_objects::SubObjectsUpgrade)).show(sub_objects::show);
    registry.class(class!(status_bits::StatusBitsUpgrade));
}
