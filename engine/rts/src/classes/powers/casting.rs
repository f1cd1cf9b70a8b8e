//! What several power classes do as they cast.

use phalanx_core::prelude::*;

use crate::fog::Reveal;
use crate::model::{Casting, Charge, Charges, Science, Sciences, SpecialPower};

/// Starts the object's own timer of a power afresh. A shared timer is the engine's to keep.
pub(super) fn reload(charges: &mut Charges, id: Id<SpecialPower>, cx: &Context<'_>) {
    if let Some(power) = cx.content().definition(id).filter(|power| !power.shared_synced_timer) {
        charges.set(id, Charge::ReadyAt(cx.tick() + power.reload_time));
    }
}

/// Lifts the fog round the target, if the power says so.
pub(super) fn reveal(casting: &Casting, cx: &mut Context<'_>) {
    if let Some(power) =
        cx.content().definition(casting.power).filter(|it| it.view_object_range > 0.0)
    {
        let (radius, lasts) = (power.view_object_range, power.view_object_duration);
        cx.defer(Reveal { team: cx.team(), at: casting.at.truncate(), radius, lasts });
    }
}

/// Lines of a science and what goes with it.
pub(super) type ByScience<T> = Vec<(Option<Id<Science>>, T)>;

/// The value on the first of some lines whose science the object's owner has.
pub(super) fn by_science<T: Copy>(lines: &ByScience<T>, cx: &Context<'_>) -> Option<T> {
    let knows = |science| Sciences::held(cx.world().module(), cx.team(), science);
    lines.iter().find(|(science, _)| science.is_some_and(knows)).map(|&(_, value)| value)
}
