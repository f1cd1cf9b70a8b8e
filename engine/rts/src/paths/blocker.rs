//! What keeps a unit from its goal.

use phalanx_core::prelude::*;

use super::reach::layer_of;
use crate::map::{Map, Passage};
use crate::model::{Motion, Spot};

/// The enemy obstacle that must fall first, for the context's object to get to a goal that it is
/// cut off from.
///
/// It is the first such obstacle on the way that the object would take if its enemies had built
/// nothing. There is none if the goal can be reached, if breaching would not help, or until the
/// pathfinder has answered, which is usually in the tick after the goal was set.
pub fn obstacle_in_way(motion: &Motion, cx: &Context<'_>) -> Option<ObjectId> {
    if !motion.is_cut_off || motion.goal().is_none() || motion.blocked_at == Spot::NOWHERE {
        return None;
    }
    let (world, team) = (cx.world(), cx.team());
    let layer = layer_of(world, cx.template(), team).filter(|it| !it.is_open(motion.blocked_at))?;
    let (at, reach) = (layer.center(motion.blocked_at), layer.width as f32 * layer.side);
    let breach = Passage::Breach(world.teams().first_ally(team));
    let near = world.module::<Map>()?.occupants_between(at - reach, at + reach);
    let walls = near.filter(|each| each.is_open_in(breach) && !each.is_gate_of(breach));
    let gaps = walls.map(|wall| (wall.footprint.gap_to(at), wall.id));
    let nearest =
        gaps.filter(|&(gap, _)| gap <= reach).min_by_key(|&(gap, id)| (gap.to_bits(), id));
    nearest.map(|(_, id)| id)
}
