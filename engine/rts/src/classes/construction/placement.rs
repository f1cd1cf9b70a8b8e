//! Where a structure may stand.

use phalanx_core::prelude::*;
use phalanx_core::{Ground, Sight, Terrain, Visibility};

use crate::map::{Footprint, Map};
use crate::model::{GameData, kind, refusal};

/// Whether a player may put a structure here, or why not. Its price is not looked at.
pub fn check_site(
    world: View<'_>,
    team: Team,
    template: TemplateId,
    at: Vec2,
    heading: Vec2,
) -> Result<(), &'static str> {
    let template = world.content().template(template).ok_or(refusal::NO_SUCH_TEMPLATE)?;
    let footprint = Footprint::of(template, at, heading);
    let (low, high) = footprint.bounds();
    if !(low.cmpge(Vec2::ZERO).all() && high.cmple(world.map_size()).all()) {
        return Err(refusal::SITE_OFF_MAP);
    }
    if world.find::<dyn Visibility>().is_some_and(|fog| fog.sight(team, at) == Sight::Unexplored) {
        return Err(refusal::SITE_UNEXPLORED);
    }
    if let Some(terrain) = world.find::<dyn Terrain>() {
        check_ground(world, terrain, &footprint)?;
    }
    // A structure may be too small to block cells.
    let others = world.near(at, template.radius()).living().kind(kind::STRUCTURE, true);
    if world.module::<Map>().is_some_and(|map| !map.can_place(&footprint))
        || others.any(|other| footprint.gap_to(other.position().truncate()) == 0.0)
    {
        return Err(refusal::SITE_BLOCKED);
    }
    Ok(())
}

fn check_ground(
    world: View<'_>,
    terrain: &dyn Terrain,
    footprint: &Footprint,
) -> Result<(), &'static str> {
    let (low, high) = footprint.bounds();
    let steps = ((high - low) / world.content().scale().cell).ceil();
    let steps = steps.clamp(Vec2::splat(2.0), Vec2::splat(64.0));
    let row = |y| (0..=steps.x as u32).map(move |x| Vec2::new(x as f32, y as f32));
    let points = (0..=steps.y as u32).flat_map(row).map(|step| low + (high - low) * step / steps);
    let rules = world.content().globals::<GameData>();
    let (mut lowest, mut highest) = (f32::INFINITY, f32::NEG_INFINITY);
    for point in points.filter(|&point| footprint.gap_to(point) == 0.0) {
        // A site may end exactly where a cliff begins.
        match terrain.ground(point.lerp((low + high) / 2.0, 0.001)) {
            Ground::Cliff => return Err(refusal::SITE_ON_CLIFF),
            Ground::Water => return Err(refusal::SITE_IN_WATER),
            Ground::Custom(surface)
                if !rules.is_some_and(|it| it.0.buildable_surfaces.has(surface)) =>
            {
                return Err(refusal::SITE_ON_BAD_GROUND);
            }
            _ => {}
        }
        let height = terrain.height(point);
        (lowest, highest) = (lowest.min(height), highest.max(height));
    }
    let allowed = rules.and_then(|it| it.0.allowed_height_variation_for_building);
    match highest - lowest > allowed.unwrap_or(world.content().scale().cell) {
        true => Err(refusal::SITE_TOO_STEEP),
        false => Ok(()),
    }
}

/// The trees and litter that a new structure takes the place of.
pub(super) fn cleared_objects(
    world: View<'_>,
    template: &Template,
    at: Vec2,
    heading: Vec2,
) -> Vec<ObjectId> {
    let footprint = Footprint::of(template, at, heading);
    let is_in_the_way = |object: &Seen<'_>| {
        (object.is(kind::CLEARED_BY_BUILD) || object.is(kind::SHRUBBERY))
            && footprint.gap_to(object.position().truncate()) < object.template().radius()
    };
    let near = world.near(at, template.radius()).touching().iter();
    near.filter(is_in_the_way).map(|object| object.id()).collect()
}
