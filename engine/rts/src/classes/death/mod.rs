//! What happens when objects die, and what makes them go.

mod battle_bus;
mod blasts;
mod collapse;
mod crash;
mod create_object;
mod crush;
mod deletion;
mod destroy;
mod eject_pilot;
mod fire_weapon;
mod fx_list;
mod height;
mod instant;
mod keep_object;
mod lifetime;
mod phases;
mod slow;
mod spent;
mod throes;
mod timers;
mod topple;

use phalanx_core::prelude::*;

pub(crate) use self::create_object::attach_health_tracking;
pub(crate) use self::spent::attach_projectile_removal;
use crate::model::Lifetime;

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(collapse::StructureCollapseUpdate));
    registry.class(class!(crash::HelicopterSlowDeathBehavior));
    registry.class(class!(crash::JetSlowDeathBehavior));
    registry.class(class!(create_object::CreateObjectDie));
    registry.class(class!(create_object::MissingHealthTracker).named("Scarring"));
    registry.class(class!(deletion::DeletionUpdate));
    registry
        .class(class!(battle_bus::BattleBusSlowDeathBehavior))
        .effect::<battle_bus::DamageRiders>();
    registry.class(class!(blasts::NeutronMissileSlowDeathBehavior, hears blasts::Blast));
    registry.class(class!(crush::CrushDie));
    registry.class(class!(eject_pilot::EjectPilotDie));
    registry.class(class!(height::HeightDieUpdate));
    registry.class(class!(topple::ToppleUpdate, hears topple::Topple));
    registry.class(class!(destroy::DestroyDie));
    registry.class(class!(fire_weapon::FireWeaponWhenDeadBehavior));
    registry.class(class!(fx_list::FXListDie));
    registry.class(class!(instant::InstantDeathBehavior));
    registry.class(class!(keep_object::KeepObjectDie));
    registry.class(class!(lifetime::LifetimeUpdate, hears Lifetime));
    registry.class(class!(slow::SlowDeathBehavior));
    registry.class(class!(spent::SpentProjectile, hears Death, spent::Burial));
}
