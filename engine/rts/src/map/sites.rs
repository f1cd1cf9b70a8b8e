//! Where a structure may stand.

use phalanx_core::prelude::*;
use phalanx_core::{Ground, Sight, Terrain, Visibility, math};

use super::footprint::Footprint;
use super::terrain::Map;
use crate::model::{GameData, Traits, kind, refusal, serial};

/// A structure keeps at most this many cells around it free.
const LONGEST_EXIT: f32 = 20.0;

/// Whether a player may put a structure here, or why not. Its price is not looked at.
pub fn check_site(
    world: View<'_>,
    team: Team,
    template: TemplateId,
    at: Vec2,
    heading: Vec2,
) -> Result<(), &'static str> {
    let template = world.content().template(template).ok_or(refusal::NO_SUCH_TEMPLATE)?;
    let footprint = Footprint::of(template, at, site_heading(template, heading));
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
    let (rules, cell) = (GameData::of(world.content()), world.content().scale().cell);
    if low.min(world.map_size() - high).min_element()
        < rules.min_dist_from_edge_of_map_for_build.unwrap_or(3.0 * cell)
    {
        return Err(refusal::SITE_NEAR_EDGE);
    }
    let border = rules.supply_build_border.unwrap_or(2.0 * cell).clamp(0.0, 1e6);
    let sources = world
        .near(at, 1.5 * (template.radius() + border))
        .touching()
        .living()
        .kind(kind::SUPPLY_SOURCE, true);
    if serial::is_kind(template, kind::CANNOT_BUILD_NEAR_SUPPLIES)
        && sources.any(|it| Footprint::of_object(it).boxed(border).overlaps(&footprint))
    {
        return Err(refusal::SITE_NEAR_SUPPLIES);
    }
    check_exits(world, template, &footprint, at)
}

/// Which way a site faces that was asked to face so.
pub(crate) fn site_heading(template: &Template, heading: Vec2) -> Vec2 {
    heading.normalize_or(math::direction(
        template.facet::<Traits>().map_or(0.0, |it| it.placement_view_angle),
    ))
}

/// The ground that a structure keeps to itself, besides its outline: all round, and in front.
fn kept_ground(template: &Template, outline: &Footprint, longest: f32) -> [Option<Footprint>; 2] {
    let widths =
        template.facet::<Traits>().map(|it| [it.factory_extra_bib_width, it.factory_exit_width]);
    let [bib, exit] =
        widths.unwrap_or_default().map(|width| (width > 0.0).then(|| width.min(longest)));
    [bib.map(|it| outline.boxed(it)), exit.map(|it| outline.strip(it))]
}

fn check_exits(
    world: View<'_>,
    template: &Template,
    outline: &Footprint,
    at: Vec2,
) -> Result<(), &'static str> {
    let longest = LONGEST_EXIT * world.content().scale().cell;
    let own = kept_ground(template, outline, longest);
    let is_in_the_way = |other: &Seen<'_>| {
        let its_outline = Footprint::of_object(other);
        let theirs = kept_ground(other.template(), &its_outline, longest);
        own.iter().flatten().any(|it| it.overlaps(&its_outline))
            || theirs
                .iter()
                .flatten()
                .any(|it| own.iter().flatten().chain([outline]).any(|own| it.overlaps(own)))
    };
    let others = world.near(at, 1.5 * template.radius() + 2.0 * longest).touching().living();
    match others.kind(kind::STRUCTURE, true).kind(kind::IMMOBILE, true).any(is_in_the_way) {
        true => Err(refusal::SITE_BLOCKS_EXIT),
        false => Ok(()),
    }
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
pub(crate) fn cleared_objects(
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
