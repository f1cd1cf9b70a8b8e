//! Questions about a place that several classes ask.

use phalanx_core::math::relative_to;
use phalanx_core::prelude::*;
use phalanx_core::{Content, Ground, Terrain, Visibility};

use super::game_data::GameData;
use super::keywords::kind;
use super::traits::Traits;

/// The standing structures whose outlines cover a point.
pub(crate) fn structures_at(world: View<'_>, at: Vec2) -> impl Iterator<Item = Seen<'_>> {
    structures_or_rubble_at(world, at).filter(Seen::is_alive)
}

/// The same, with the dead ones.
pub(crate) fn structures_or_rubble_at(world: View<'_>, at: Vec2) -> impl Iterator<Item = Seen<'_>> {
    let near = world.near(at, 0.0).touching().kind(kind::STRUCTURE, true);
    near.iter().filter(move |structure| {
        let heading = structure.get::<Heading>().copied().unwrap_or_default();
        let place = relative_to(at - structure.position().truncate(), heading.0);
        structure.template().geometry().covers(place, 0.0)
    })
}

/// Whether a point is on the map, and neither water nor cliff.
pub(crate) fn is_land(world: View<'_>, at: Vec2) -> bool {
    let is_firm =
        |terrain: &dyn Terrain| !matches!(terrain.ground(at), Ground::Water | Ground::Cliff);
    at.cmpge(Vec2::ZERO).all()
        && at.cmple(world.map_size()).all()
        && world.find::<dyn Terrain>().is_none_or(is_firm)
}

/// The point on the ground at the map's edge that is nearest to a place.
pub(crate) fn nearest_edge(world: View<'_>, to: Vec2) -> Vec3 {
    let (size, at) = (world.map_size(), to.clamp(Vec2::ZERO, world.map_size()));
    let edges = [at.with_x(0.0), at.with_x(size.x), at.with_y(0.0), at.with_y(size.y)];
    let nearest = edges.into_iter().min_by_key(|edge| edge.distance(at).to_bits()).unwrap_or(at);
    nearest.extend(world.height(nearest))
}

/// The point on the ground at the map's corner that is farthest from a place.
pub(crate) fn farthest_corner(world: View<'_>, from: Vec2) -> Vec3 {
    let corner = Vec2::select(from.cmplt(world.map_size() / 2.0), world.map_size(), Vec2::ZERO);
    corner.extend(world.height(corner))
}

/// Whether something is off the map, and heading away from it.
pub(crate) fn is_leaving_map(world: View<'_>, at: Vec2, heading: Vec2) -> bool {
    (at - at.clamp(Vec2::ZERO, world.map_size())).dot(heading) > 0.0
}

/// Whether a point is clearly off the ground, and off any water above that.
#[inline]
pub(crate) fn is_aloft(world: View<'_>, point: Vec3) -> bool {
    let (at, low) = (point.truncate(), point.z - 0.064 * world.content().scale().cell);
    match world.find::<dyn Terrain>() {
        Some(land) => low > land.height(at) && land.water_level(at).is_none_or(|level| low > level),
        None => low > 0.0,
    }
}

/// The point on the ground where the way between two points first is more than `depth` below it.
#[inline(always)]
pub(crate) fn ground_on_way(world: View<'_>, from: Vec3, to: Vec3, depth: f32) -> Option<Vec3> {
    /// The most places at which the ground is measured.
    const SAMPLES: f32 = 128.0;
    let below = |point: Vec3| {
        let ground = world.height(point.truncate());
        (point.z < ground - depth).then(|| point.with_z(ground))
    };
    if world.find::<dyn Terrain>().is_none() {
        return below(to);
    }
    let cells = (to - from).truncate().length() / world.content().scale().cell;
    if cells <= 1.0 {
        return below(to);
    }
    let steps = cells.ceil().min(SAMPLES);
    let between = (1..steps as u32).map(|step| from.lerp(to, step as f32 / steps));
    between.chain([to]).find_map(below)
}

/// Where the team remembers a structure that is now in the fog.
pub(crate) fn last_seen(target: ObjectId, cx: &Context<'_>) -> Option<Vec2> {
    let fog = cx.world().find::<dyn Visibility>()?;
    let place = fog.remembered(cx.team()).iter().find(|it| it.id == target)?.position.truncate();
    (fog.sight(cx.team(), place) != phalanx_core::Sight::Visible).then_some(place)
}

/// Whether a place is inside one of the two circles that something turns in, so that turning alone never
/// points it there.
pub(crate) fn is_inside_turn(at: Vec2, heading: Vec2, place: Vec2, radius: f32) -> bool {
    let local = relative_to(place - at, heading);
    Vec2::new(local.x, local.y.abs() - radius).length() < radius && local.x < 8.0 * local.y.abs()
}

/// The height of a structure's top, which is that of its rubble once it is dead.
pub(crate) fn roof_of(structure: &Seen<'_>, content: &Content) -> f32 {
    if structure.is_alive() {
        return structure.center().z + structure.template().geometry().half_height();
    }
    let own = structure
        .template()
        .facet::<Traits>()
        .map(|it| it.structure_rubble_height)
        .filter(|&it| it > 0.0);
    structure.position().z + own.unwrap_or(rubble_height(content))
}

pub(crate) fn rubble_height(content: &Content) -> f32 {
    GameData::of(content).default_structure_rubble_height.unwrap_or(content.scale().cell)
}
