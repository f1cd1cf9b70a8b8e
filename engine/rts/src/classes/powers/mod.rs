//! Special powers, and the abilities that units carry out in person.

mod ability;
mod ability_targets;
mod ability_update;
mod beam;
mod bounty;
mod cash_hack;
mod casting;
mod create;
mod fire_weapon;
mod gunship;
mod ocl;
mod unpause;

use phalanx_core::prelude::*;

pub(crate) use self::bounty::attach_bounty;
use crate::model::{Casting, Completed, Steal, Steer, status};

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<bounty::SetBounty>().effect::<Steal>();

    registry.world_module::<bounty::Bounties>();
    registry.class(class!(ability::SpecialAbility));
    registry.class(
        class!(ability_update::SpecialAbilityUpdate, hears Casting, Spawned, Death)
            .owning([status::IS_USING_ABILITY]),
    );
    registry.class(class!(beam::ParticleUplinkCannonUpdate, hears Casting; obeys Steer));
    registry.class(class!(bounty::CashBountyPower));
    registry.class(class!(bounty::BountyPayer, hears Death).named("Wanted"));
    registry.class(class!(cash_hack::CashHackSpecialPower));
    registry.class(class!(create::SpecialPowerCreate, hears Completed));
    registry.class(class!(fire_weapon::FireWeaponPower));
    registry.effect::<gunship::Strafe>();
    registry.class(class!(gunship::SpectreGunshipDeploymentUpdate, hears Casting));
    registry.class(
        class!(gunship::SpectreGunshipUpdate, hears gunship::SetAttackArea, Death; obeys Steer),
    );
    registry.class(class!(ocl::OCLSpecialPower));
    registry.class(class!(unpause::UnpauseSpecialPowerUpgrade));
}
