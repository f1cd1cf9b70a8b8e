//! Where a template's objects can stand, and where they can get to.

use phalanx_core::prelude::*;

use super::layer::Layer;
use crate::map::Map;
use crate::model::{MovementClass, Spot};

/// The layer that a team's objects of a template move in. There is none on open ground, or if they
/// fly.
#[inline]
pub(crate) fn layer_of<'a>(world: View<'a>, template: &Template, team: Team) -> Option<&'a Layer> {
    let map = world.module::<Map>()?;
    map.layer(*template.facet::<MovementClass>()?, map.passage(world.teams(), team))
}

/// Whether the map leaves an object of a template a way between two places, through no player's
/// gate. A place that it cannot stand on counts as the nearest that it can.
pub fn can_reach(world: View<'_>, template: &Template, from: Vec2, to: Vec2) -> bool {
    can_reach_for(world, template, Team::NEUTRAL, from, to)
}

/// Like [`can_reach`], for an object of a team, which may pass the gates of its alliance.
pub fn can_reach_for(
    world: View<'_>,
    template: &Template,
    team: Team,
    from: Vec2,
    to: Vec2,
) -> bool {
    layer_of(world, template, team).is_none_or(|layer| {
        let [from, to] = [from, to].map(|at| layer.region(open_spot(layer, at)?));
        from.is_some() && from == to
    })
}

/// A place itself if the map lets an object of a template stand there, or else the nearest that it
/// does within about 64 cells.
pub fn nearest_open(world: View<'_>, template: &Template, at: Vec2) -> Option<Vec2> {
    match layer_of(world, template, Team::NEUTRAL).filter(|layer| !layer.is_open(layer.spot(at))) {
        Some(layer) => open_spot(layer, at).map(|spot| layer.center(spot)),
        None => Some(at),
    }
}

pub(crate) fn open_spot(layer: &Layer, at: Vec2) -> Option<Spot> {
    let spot = layer.spot(at);
    if layer.is_open(spot) { Some(spot) } else { layer.nearest_open(spot, |_| true) }
}
