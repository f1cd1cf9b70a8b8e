//! What stands between a unit and a goal that is cut off.

use phalanx_core::prelude::*;

use super::reach::layer_of;
use crate::map::Map;
use crate::model::Motion;

/// How many cells from the end of a trip the obstacle may be.
const REACH: f32 = 5.0;

/// The enemy obstacle that keeps the context's object from its goal, if that is cut off by one.
pub fn obstacle_in_way(motion: &Motion, cx: &Context<'_>) -> Option<ObjectId> {
    let world = cx.world();
    let layer = layer_of(world, cx.template()).filter(|_| motion.is_cut_off)?;
    let (end, reach) = (layer.center(motion.end), REACH * layer.side);
    let is_enemy =
        |id| world.object(id).is_some_and(|it| world.relation(cx.team(), &it) == Relation::Enemy);
    let near = world.module::<Map>()?.occupants_between(end - reach, end + reach);
    let gaps = near.map(|each| (each.footprint.gap_to(end), each.id));
    let within = gaps.filter(|&(gap, id)| gap <= reach && is_enemy(id));
    within.min_by_key(|&(gap, id)| (gap.to_bits(), id)).map(|(_, id)| id)
}
