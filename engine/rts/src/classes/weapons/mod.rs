//! Aiming and firing, and the classes that change an object's weapons.

mod aiming;
mod armament;
mod assist;
mod bonus_update;
mod bonus_upgrade;
mod conditions;
mod cooldown_list;
mod deploy;
mod fire_on_contact;
mod fire_update;
mod fire_when_damaged;
mod horde;
mod lock;
mod magazine;
mod point_defense;
mod quarry;
mod rearming;
mod salvos;
mod set_upgrade;
mod side_effects;
mod snapshot;
mod volley;

use phalanx_core::TemplateChanged;
use phalanx_core::prelude::*;

pub(crate) use self::armament::attach_armament;
pub(crate) use self::salvos::attach_salvos;
use crate::model::{
    ApplySideEffects, Arrival, Fired, Ignited, Rearm, Salvo, SwitchWeapon, Weapon, WeaponSets,
    bonus, condition, status,
};

pub(crate) fn register(registry: &mut Registry) {
    registry.definitions::<Weapon>().facet::<WeaponSets>();
    registry.event::<Fired>().effect::<Arrival>();
    let armament =
        class!(armament::Armament, hears Death, Rearm, TemplateChanged; obeys SwitchWeapon);
    registry.class(conditions::owning_conditions(armament));
    registry.effect::<ApplySideEffects>();
    registry.world_module::<side_effects::RecentImpacts>();
    snapshot::register(registry);
    registry.class(class!(salvos::SalvoFirer, hears Salvo, salvos::DetonateAt).named("Barrage"));
    registry
        .class(class!(bonus_upgrade::WeaponBonusUpgrade).owning_modifiers([bonus::PLAYER_UPGRADE]));
    registry.class(class!(assist::AssistedTargetingUpdate, hears assist::Assist));
    registry.class(class!(bonus_update::WeaponBonusUpdate));
    registry.class(class!(cooldown_list::FireOCLAfterWeaponCooldownUpdate));
    registry.class(class!(fire_on_contact::FireWeaponCollide, hears Ignited));
    registry.class(class!(fire_update::FireWeaponUpdate));
    registry.class(class!(fire_when_damaged::FireWeaponWhenDamagedBehavior));
    registry.class(class!(lock::LockWeaponCreate));
    registry.effect::<point_defense::Intercept>().world_module::<point_defense::Interceptions>();
    registry.class(class!(point_defense::PointDefenseLaserUpdate, hears point_defense::OpenFire));
    let deploy = class!(deploy::DeployStyleAIUpdate).owning([status::HELD, status::DEPLOYED]);
    registry.class(deploy.owning([condition::DEPLOYED, condition::PACKING, condition::UNPACKING]));
    registry.class(class!(horde::HordeUpdate).owning_modifiers(horde::BONUSES));
    registry.class(class!(set_upgrade::WeaponSetUpgrade));
}
