//! Unit AI: taking orders, picking fights and getting into range.

mod breaching;
mod chasing;
mod controls;
mod entering;
mod fighting;
mod firing_places;
mod missions;
mod obeying;
mod state;
mod targeting;
mod update;
mod upheavals;
mod wander;

use phalanx_core::prelude::*;
use phalanx_core::{RelationsChanged, TeamChanged, TemplateChanged};

use self::update::AIUpdateInterface;
use crate::model::{
    Attack, AttackMove, Drive, Enter, EnterAccepted, EnterRefused, Errand, Flies, Guard, HasAi,
    Motion, Mounts, Move, Reached, ResetAi, Stop, Stranded,
};

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(AIUpdateInterface,
        hears Death, TeamChanged, TemplateChanged, RelationsChanged, ResetAi, EnterAccepted, EnterRefused;
        obeys Move, AttackMove, Attack, Guard, Stop, Enter));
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
