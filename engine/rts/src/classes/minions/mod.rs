//! Objects that others keep: spawns, drones and the members of a mob.

mod master_status;
mod mob_member;
mod slaved;
mod spawn;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use self::master_status::MasterStatus;
use crate::model::{Attack, AttackGround, Cloak, DisabledChanged, Stop};

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<master_status::QueryMaster>().effect::<spawn::OrderAttack>();
    registry.class(class!(mob_member::MobMemberSlavedUpdate, hears MasterStatus));
    registry.class(class!(slaved::SlavedUpdate, hears MasterStatus));
    registry.class(class!(spawn::SpawnBehavior, hears Spawned, Death, TeamChanged, DisabledChanged, Cloak; obeys Attack, AttackGround, Stop));
}
