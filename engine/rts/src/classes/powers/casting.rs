//! What several power classes do as they cast.

use phalanx_core::prelude::*;

use crate::fog::Reveal;
use crate::model::{Casting, GameData, Science, Sciences};

/// Lifts the fog round the target, if the power says so.
pub(super) fn reveal(casting: &Casting, cx: &mut Context<'_>) {
    if let Some(power) =
        cx.content().definition(casting.power).filter(|it| it.view_object_range > 0.0)
        && GameData::of(cx.content()).special_power_view_object.is_some()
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
