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
mod slow;
mod topple;

use phalanx_core::prelude::*;

pub use self::lifetime::Lifetime;
use crate::ai::Thinks;

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(collapse::StructureCollapseUpdate));
    registry.class(class!(crash::HelicopterSlowDeathBehavior));
    registry.class(class!(crash::JetSlowDeathBehavior));
    registry.class(class!(create_object::CreateObjectDie));
    registry
        .class(class!(create_object::Scarring))
        .template_rule("rts.scars", create_object::attach);
    registry.class(class!(deletion::DeletionUpdate));
    registry.class(class!(battle_bus::BattleBusSlowDeathBehavior)).effect::<battle_bus::Jolt>();
    registry.class(class!(blasts::NeutronMissileSlowDeathBehavior, hears blasts::Blast));
    registry.class(class!(crush::CrushDie));
    registry.class(class!(eject_pilot::EjectPilotDie));
    registry.class(class!(height::HeightDieUpdate));
    registry.class(class!(topple::ToppleUpdate));
    registry.class(class!(destroy::DestroyDie));
    registry.class(class!(fire_weapon::FireWeaponWhenDeadBehavior));
    registry.class(class!(fx_list::FXListDie));
    registry.class(class!(instant::InstantDeathBehavior));
    registry.class(class!(keep_object::KeepObjectDie));
    registry.class(class!(lifetime::LifetimeUpdate, hears Lifetime));
    registry.class(class!(slow::SlowDeathBehavior));
}

/// How an object is leaving. Its slow and instant deaths share this, since only one runs.
#[derive(State, Clone, Default)]
struct Demise {
    claimed: bool,
    /// Whether it has been flung and has yet to land. Its timers wait for that.
    flying: bool,
    /// The ticks since it died or landed are counted from here.
    began: Tick,
    sink_after: Ticks,
    midpoint_after: Ticks,
    end_after: Ticks,
}

impl Part for Demise {}

impl Demise {
    /// On an object with an AI, only the first slow or instant death acts.
    fn claim(&mut self, template: &Template) -> bool {
        !std::mem::replace(&mut self.claimed, true) || template.facet::<Thinks>().is_none()
    }
}

/// One of some names, any of which may stand for none.
fn pick<'a, N: 'a>(
    mut choices: impl Iterator<Item = &'a Option<Id<N>>> + Clone,
    random: &mut phalanx_core::Random,
) -> Option<Id<N>> {
    let count = choices.clone().count() as u64;
    *choices.nth(random.below(count) as usize)?
}
