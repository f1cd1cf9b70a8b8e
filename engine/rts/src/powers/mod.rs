//! Special powers, and the abilities that units carry out in person.

mod ability;
mod ability_update;
mod beam;
mod bounty;
mod cash_hack;
mod create;
mod deed;
mod fire_weapon;
mod gunship;
mod ocl;
mod unpause;

use crate::{Charge, Charges, SpecialPower};
use phalanx_core::prelude::*;

use crate::Casting;
use crate::{Completed, Reveal, Science, Sciences};

pub(crate) fn register(registry: &mut Registry) {
    registry.effect::<bounty::Proclaim>().effect::<cash_hack::Steal>();
    registry.template_rule("rts.bounty", bounty::attach);
    registry.world_module::<bounty::Bounties>();
    registry.class(class!(ability::SpecialAbility));
    registry.class(class!(ability_update::SpecialAbilityUpdate, hears Casting, Spawned, Death));
    registry.class(class!(beam::ParticleUplinkCannonUpdate, hears Casting));
    registry.class(class!(bounty::CashBountyPower));
    registry.class(class!(bounty::Wanted, hears Death));
    registry.class(class!(cash_hack::CashHackSpecialPower));
    registry.class(class!(create::SpecialPowerCreate, hears Completed));
    registry.class(class!(fire_weapon::FireWeaponPower));
    registry.effect::<gunship::Strafe>();
    registry.class(class!(gunship::SpectreGunshipDeploymentUpdate, hears Casting));
    registry.class(class!(gunship::SpectreGunshipUpdate, hears gunship::Station, Death));
    registry.class(class!(ocl::OCLSpecialPower));
    registry.class(class!(unpause::UnpauseSpecialPowerUpgrade));
}

/// Starts the object's own timer of a power afresh. A shared timer is the engine's to keep.
fn reload(charges: &mut Charges, id: Id<SpecialPower>, cx: &Context<'_>) {
    if let Some(power) = cx.content().definition(id).filter(|power| !power.shared_synced_timer) {
        charges.set(id, Charge::ReadyAt(cx.tick() + power.reload_time));
    }
}

/// Lifts the fog round the target, if the power says so.
fn reveal(casting: &Casting, cx: &mut Context<'_>) {
    if let Some(power) =
        cx.content().definition(casting.power).filter(|it| it.view_object_range > 0.0)
    {
        let (radius, lasts) = (power.view_object_range, power.view_object_duration);
        cx.defer(Reveal { team: cx.team(), at: casting.at.truncate(), radius, lasts });
    }
}

/// Lines of a science and what goes with it.
type ByScience<T> = Vec<(Option<Id<Science>>, T)>;

/// The value on the first of some lines whose science the object's owner has.
fn by_science<T: Copy>(lines: &ByScience<T>, cx: &Context<'_>) -> Option<T> {
    let knows = |science| Sciences::held(cx.world().module(), cx.team(), science);
    lines.iter().find(|(science, _)| science.is_some_and(knows)).map(|&(_, value)| value)
}
