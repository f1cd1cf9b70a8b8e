//! What stops a thrown object on its way.

use phalanx_core::prelude::*;

use crate::map::Map;
use crate::model::MovementClass;
use crate::paths::Places;

/// Whether the context's object would go through the side of an obstacle between two points, or
/// leave the ground that it can cross, if it `walks`.
#[inline]
pub(super) fn is_barred(from: Vec3, to: Vec3, walks: bool, cx: &Context<'_>) -> bool {
    let map = cx.world().module::<Map>().filter(|_| from.truncate() != to.truncate());
    map.is_some_and(|map| {
        hits_obstacle(map, from, to, cx) || (walks && loses_footing(from, to, cx))
    })
}

fn hits_obstacle(map: &Map, from: Vec3, to: Vec3, cx: &Context<'_>) -> bool {
    let (start, end) = (from.truncate(), to.truncate());
    let mut entered =
        map.occupants_between(start, end).filter(|it| it.footprint.is_entered(start, end));
    entered.any(|each| {
        cx.world().object(each.id).is_some_and(|obstacle| {
            let top = obstacle.center().z + obstacle.template().geometry().half_height();
            let share = each.footprint.gap_to(start) / start.distance(end);
            from.z + (to.z - from.z) * share < top
        })
    })
}

fn loses_footing(from: Vec3, to: Vec3, cx: &Context<'_>) -> bool {
    cx.template().facet::<MovementClass>().is_some() && {
        let places = Places::of(cx.world(), cx.template(), cx.team());
        places.crosses(from.truncate())
            && !places.has_ground_between(from.truncate(), to.truncate(), |_| false)
    }
}
