//! The way that a unit means to take, for a developer to look at.

use phalanx_core::prelude::*;

use super::locomotion::Locomotion;
use crate::map::Map;
use crate::model::{Leg, Motion, Spot};

/// The points that an object will head for on its present trip, in order.
///
/// The last is its [goal](Motion::goal), or the nearest that it can get to one that is cut off. While
/// it waits for the pathfinder, or is stranded, the points stop short or there are none.
pub fn way_ahead(simulation: &Simulation, id: ObjectId) -> Vec<Vec2> {
    points(simulation, id).unwrap_or_default()
}

fn points(simulation: &Simulation, id: ObjectId) -> Option<Vec<Vec2>> {
    let motion = simulation.get::<Motion>(id).filter(|motion| motion.is_under_way())?;
    let locomotion = simulation.template_of(id)?.module::<Locomotion>(Locomotion::TAG)?;
    let (route, team) = (simulation.state::<Locomotion>(id, Locomotion::TAG)?, simulation.get(id)?);
    let layer = simulation.modules().get::<Map>().and_then(|map| {
        let movement_class = locomotion.locomotors.current(motion).movement_class?;
        map.layer(movement_class, map.passage(simulation.teams(), *team))
    });
    let Some(layer) = layer else { return Some(vec![motion.goal.to]) };
    let mut spots = match motion.leg {
        Leg::Detour => (route.next..).map_while(|index| route.get(index)).collect(),
        Leg::Tentative | Leg::Escaping => vec![motion.waypoint],
        _ => Vec::new(),
    };
    let knows_the_end = matches!(motion.leg, Leg::Detour | Leg::Straight | Leg::Creeping);
    if knows_the_end {
        spots.retain(|&spot| spot != motion.end);
        let is_short = motion.leg != Leg::Creeping && motion.end != layer.spot(motion.goal.to);
        spots.extend(is_short.then_some(motion.end));
    }
    let centers = spots.into_iter().filter(|&it| it != Spot::NOWHERE).map(|it| layer.center(it));
    Some(centers.chain((knows_the_end && !motion.is_cut_off).then_some(motion.goal.to)).collect())
}
