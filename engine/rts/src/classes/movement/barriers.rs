//! What stops a thrown object on its way.

use phalanx_core::prelude::*;

use crate::map::Map;
use crate::model::{MovementClass, roof_of};
use crate::paths::Places;

pub(super) struct Blow<'a> {
    pub(super) obstacle: Seen<'a>,
    /// Whether it goes through the top, instead of a side.
    pub(super) is_from_above: bool,
}

/// The first obstacle that the way between two points goes into.
#[inline(never)]
pub(super) fn first_obstacle<'a>(
    from: Vec3,
    to: Vec3,
    ignored: Option<ObjectId>,
    cx: &Context<'a>,
) -> Option<Blow<'a>> {
    let (start, end) = (from.truncate(), to.truncate());
    let near = cx.world().module::<Map>()?.occupants_between(start, end);
    let blows =
        near.filter(|each| Some(each.id) != ignored && each.id != cx.id()).filter_map(|each| {
            let (obstacle, gap) = (cx.world().object(each.id)?, each.footprint.gap_to(start));
            let (top, is_from_above) = (roof_of(&obstacle, cx.content()), gap == 0.0);
            let hits = match is_from_above {
                true => from.z >= top && to.z < top,
                false => {
                    each.footprint.is_entered(start, end)
                        && from.z + (to.z - from.z) * gap / start.distance(end) < top
                }
            };
            hits.then_some((gap.to_bits(), Blow { obstacle, is_from_above }))
        });
    blows.min_by_key(|(gap, blow)| (*gap, blow.obstacle.id())).map(|(_, blow)| blow)
}

/// Whether the context's object would leave the ground that it can cross.
#[inline(never)]
pub(super) fn loses_footing(from: Vec3, to: Vec3, cx: &Context<'_>) -> bool {
    let (from, to) = (from.truncate(), to.truncate());
    from != to && cx.template().facet::<MovementClass>().is_some() && {
        let places = Places::of(cx.world(), cx.template(), cx.team());
        places.crosses(from) && !places.has_ground_between(from, to, |_| false)
    }
}
