//! Unit AI: taking orders, picking fights and getting into range.

mod controls;
mod errand;
mod keys;
mod missions;
mod obeying;
mod orders;
mod priorities;
mod targeting;
mod update;
mod visiting;
mod wander;

use phalanx_core::TeamChanged;
use phalanx_core::prelude::*;

pub use self::errand::{Errand, Mission, Progress, Ticket};
pub(crate) use self::keys::AiKeys;
pub(crate) use self::obeying::last_seen;
pub use self::orders::{Attack, AttackMove, Guard, Move, Stop};
pub(crate) use self::priorities::PriorityTables;
use self::update::AIUpdateInterface;
pub(crate) use self::visiting::{Invited, Reseated, TurnedAway};
use crate::movement::Drive;
use crate::weapons::Mounts;
use crate::{Enter, Flies};

/// The facet of a template that declares an AI module of any class.
pub(crate) struct Thinks;

/// The answer of a module that leaves an order to the plain AI, which is asked next.
pub(crate) const PASS_ON: Reply = Reply::Refused("none of its modules takes this order");

pub(crate) fn register(registry: &mut Registry) {
    registry.class(class!(AIUpdateInterface,
        hears Death, TeamChanged, Reseated, Invited, TurnedAway;
        obeys Move, AttackMove, Attack, Guard, Stop, Enter));
    registry.class(class!(wander::WanderAIUpdate));
    registry.template_rule("rts.ai", stand_in);
}

/// Whatever has a locomotor can be ordered about. So can what has an AI of a class that is not
/// simulated: it gets the plain one, with the keys that the two share.
fn stand_in(setup: &mut Setup<'_>) {
    let is_ai = |module: &&phalanx_core::ModuleInfo| {
        setup.dialect().reserved_class(module.class()).is_some_and(|class| class.is_exclusive)
    };
    let declared = setup.modules().iter().rfind(is_ai).cloned();
    if declared.is_some() {
        setup.set_facet(Thinks);
    }
    let is_steered = setup.facet::<Mounts>().is_some()
        || setup.facet::<Flies>().is_some()
        || setup.part::<crate::Motion>().is_some();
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
