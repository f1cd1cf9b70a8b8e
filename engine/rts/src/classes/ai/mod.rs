//! Unit AI: taking orders, picking fights and getting into range.

mod breaching;
mod chasing;
mod controls;
mod duties;
mod entering;
mod fighting;
mod firing_orders;
mod firing_places;
mod missions;
mod obeying;
mod retaliation;
mod scanning;
mod state;
mod targeting;
mod unbidden;
mod update;
mod upheavals;
mod wander;

use phalanx_core::prelude::*;
use phalanx_core::{RelationsChanged, TeamChanged, TemplateChanged};

use self::retaliation::Provoked;
pub(crate) use self::retaliation::attach_alarm;
use self::update::AIUpdateInterface;
use crate::model::{
    Attack, AttackGround, AttackMove, Drive, Enter, EnterAccepted, EnterRefused, Errand, Escort,
    FireWeapon, Flies, Guard, HasAi, Hold, LookNow, Motion, Mounts, Move, Patrol, Reached, ResetAi,
    Stop, Stranded, Succeeds, status,
};

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(AIUpdateInterface,
        hears Death, TeamChanged, TemplateChanged, RelationsChanged, ResetAi, EnterAccepted, EnterRefused,
        LookNow, Provoked;
        obeys Move, AttackMove, Attack, Guard, Stop, Enter, AttackGround, FireWeapon,
        Patrol, Escort, Hold).owning([status::ALERT]));
    registry.class(class!(retaliation::Alarm, hears Succeeds)).class(class!(unbidden::Unbidden));
    registry.class(class!(wander::WanderAIUpdate)).event::<Stranded>().event::<Reached>();
}

/// Whatever has a locomotor can be ordered about. So can what has an AI of a class that is not
/// simulated: it gets the plain one, with the keys that the two share.
pub(super) fn attach_default_ai(setup: &mut Setup<'_>) {
    let is_ai = |module: &&phalanx_core::ModuleInfo| {
        setup.dialect().reserved_class(module.class()).is_some_and(|class| class.is_exclusive)
    };
    let declared = setup.modules().iter().rfind(is_ai).cloned();
    if declared.is_some() {
        setup.set_facet(HasAi);
    }
    let is_steered = setup.facet::<Mounts>().is_some()
        || setup.facet::<Flies>().is_some()
        || setup.part::<Motion>().is_some();
    let needs_one =
        declared.is_some() || Drive::of(setup).is_some() || setup.part::<Errand>().is_some();
    if is_steered || !needs_one {
        return;
    }
    let entries = declared
        .as_ref()
        .and_then(|module| module.source())
        .map_or(&[][..], |source| source.entries());
    let plain = setup.read::<AIUpdateInterface>(entries);
    setup.attach("AI", plain);
}
