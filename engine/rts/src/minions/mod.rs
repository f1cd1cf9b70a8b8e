//! Objects that others keep: spawns, drones and the members of a mob.

mod briefing;
mod mob_member;
mod slaved;
mod spawn;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

use self::briefing::Briefing;
pub(crate) use self::spawn::Brood;
use crate::Attack;

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<briefing::Consult>().effect::<spawn::SetOn>();
    registry.class(class!(mob_member::MobMemberSlavedUpdate, hears Briefing));
    registry.class(class!(slaved::SlavedUpdate, hears Briefing));
    registry.class(class!(spawn::SpawnBehavior, hears Spawned, Death, TeamChanged; obeys Attack));
}
