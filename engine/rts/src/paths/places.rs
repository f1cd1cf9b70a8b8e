//! Where an object can be put or sent, so that it is not left on the far side of something.
//!
//! Two places are *joined* if the straight line between them has only ground that the object
//! crosses, and no obstacle. That there is a way round is not enough: a rider who steps out must not
//! skip a walk of a mile.

use std::f32::consts::TAU;

use phalanx_core::math::direction;
use phalanx_core::prelude::*;
use phalanx_core::{Ground, Terrain};

use super::layer::Layer;
use super::reach::{layer_of, open_spot};
use crate::map::{Area, Footprint, Map, Passage};
use crate::model::{Drive, MovementClass};

/// How many cells from the wanted place a free one is looked for, beyond its distance from the origin.
const SEARCH_CELLS: f32 = 12.0;
/// The most cells from it that one is ever looked for.
const MOST_SEARCH_CELLS: f32 = 40.0;
/// An object is tried from this many sides.
const SIDES: u32 = 16;
/// A line of more cells than this joins nothing, which bounds the work.
const LONGEST_LINE: f32 = 1024.0;

/// The free place nearest to `near` where an object that comes from `from` can be put.
///
/// It is on the map, the object can stand there, and the straight line from `from` has nothing on it
/// that the object cannot cross. An obstacle that covers `from`, such as the building that it leaves,
/// is not in the way. If `from` is on ground that it cannot cross, the shore may be up to 12 cells
/// away. What flies fits anywhere, and what cannot move is put where a soldier could get to it.
///
/// ```
/// use phalanx_core::Ground;
/// use phalanx_core::prelude::*;
/// use phalanx_rts::{Map, free_place};
///
/// let content = phalanx_rts::registry().load(&[Layer::builtin()]);
/// let mut sim = Simulation::new(content.clone(), Settings::default())?;
/// let ridge = [Vec2::new(500.0, 0.0), Vec2::new(510.0, 900.0)];
/// Map::of(&mut sim)?.paint(ridge[0], ridge[1], |_| Some(Ground::Cliff));
///
/// let raider = content.template(content.find("CinderRaider").unwrap()).unwrap();
/// let (near, from) = (Vec2::new(515.0, 300.0), Vec2::new(490.0, 300.0));
/// let place = free_place(sim.view(), raider, Team::NEUTRAL, near, from);
/// assert_eq!(place, Some(Vec2::new(495.0, 300.0)));
/// # Ok::<(), phalanx_core::Error>(())
/// ```
pub fn free_place(
    world: View<'_>,
    template: &Template,
    team: Team,
    near: Vec2,
    from: Vec2,
) -> Option<Vec2> {
    Places::of(world, template, team).find(near, from)
}

/// [`free_place`] for something that the context's object makes, as high above the ground as `near`.
pub(crate) fn settle_near(
    template: TemplateId,
    near: Vec3,
    from: Vec3,
    cx: &Context<'_>,
) -> Option<Vec3> {
    let (world, template) = (cx.world(), cx.content().template(template)?);
    let place = free_place(world, template, cx.team(), near.truncate(), from.truncate())?;
    Some(place.extend(near.z + (world.height(place) - world.height(near.truncate()))))
}

/// The map as it is for one team's objects of a template.
#[derive(Clone, Copy)]
pub(crate) struct Places<'a> {
    terrain: Option<&'a dyn Terrain>,
    map: Option<&'a Map>,
    passage: Passage,
    layer: Option<&'a Layer>,
    movement_class: Option<MovementClass>,
    size: Vec2,
    cell: f32,
    /// How far it gets from ground that it cannot cross to ground that it can.
    leap: f32,
}

impl<'a> Places<'a> {
    pub(crate) fn of(world: View<'a>, template: &Template, team: Team) -> Self {
        let movement_class = template.facet::<MovementClass>().copied();
        let is_grounded = movement_class.is_some() || template.facet::<Drive>().is_none();
        let map = world.module::<Map>().filter(|map| is_grounded && map.cell_size() > 0.0);
        let cell = map.map_or(world.content().scale().cell, Map::cell_size);
        Self {
            terrain: world.find::<dyn Terrain>().filter(|_| is_grounded),
            map,
            passage: map.map_or(Passage::Common, |map| map.passage(world.teams(), team)),
            layer: layer_of(world, template, team),
            movement_class,
            size: world.map_size(),
            cell,
            leap: SEARCH_CELLS * cell,
        }
    }

    /// For an object, from serial code.
    pub(crate) fn of_object(simulation: &'a mut Simulation, object: ObjectId) -> Option<Self> {
        let (template, team) = (simulation.template_of(object)?.id(), *simulation.get(object)?);
        let world = simulation.view();
        Some(Self::of(world, world.content().template(template)?, team))
    }

    /// For an object that gets only so far from ground that it cannot cross: from a boat, say.
    pub(crate) fn leaping(self, leap: f32) -> Self {
        Self { leap, ..self }
    }

    /// See [`free_place`].
    pub(crate) fn find(&self, near: Vec2, from: Vec2) -> Option<Vec2> {
        self.find_where(near, from, |_| true)
    }

    /// Like [`find`](Self::find), among the places that are accepted.
    pub(crate) fn find_where(
        &self,
        near: Vec2,
        from: Vec2,
        accept: impl Fn(Vec2) -> bool,
    ) -> Option<Vec2> {
        if !(near.is_finite() && from.is_finite()) {
            return None;
        }
        let [near, from] = [near, from].map(|at| at.clamp(Vec2::ZERO, self.size));
        let fits = |&at: &Vec2| self.is_free(at) && self.is_joined(from, at) && accept(at);
        let around = |center: Vec2, cells: f32| {
            let rings = cells.min(MOST_SEARCH_CELLS) as i32;
            let all = Area::new(IVec2::splat(-rings), IVec2::splat(rings + 1));
            (0..=rings).find_map(|ring| {
                let places =
                    all.ring(IVec2::ZERO, ring).map(|it| center + it.as_vec2() * self.cell);
                places.filter(fits).min_by_key(|at| at.distance_squared(near).to_bits())
            })
        };
        let obstacle = self.obstacle_at(from).map(|it| it.bounds());
        let span = obstacle.map_or(0.0, |(low, high)| (high - low).max_element() / self.cell);
        let (cells, apart) = (SEARCH_CELLS + span, near.distance(from) / self.cell);
        let is_afar = cells + apart > MOST_SEARCH_CELLS;
        around(near, cells + apart).or_else(|| is_afar.then(|| around(from, cells))?)
    }

    /// Whether it can cross the ground at a place, whatever stands there.
    pub(crate) fn crosses(&self, at: Vec2) -> bool {
        self.terrain.map(|terrain| terrain.ground(at)).is_none_or(|ground| {
            let is_firm = !matches!(ground, Ground::Cliff | Ground::Water);
            self.movement_class.map_or(is_firm, |class| class.crosses(ground))
        })
    }

    /// Whether it can stand at a place, and find its way from there.
    pub(crate) fn is_free(&self, at: Vec2) -> bool {
        let is_open = || match self.layer {
            Some(layer) => layer.is_open(layer.spot(at)),
            None => self.map.is_none_or(|map| !map.is_blocked(at)),
        };
        self.is_on_map(at) && is_open() && self.crosses(at)
    }

    /// Whether it can stand at a place, be it hard by an obstacle.
    pub(crate) fn has_room(&self, at: Vec2, radius: f32) -> bool {
        let is_beside_obstacle = || {
            let near = self.obstacles_between(at - radius - self.cell, at + radius + self.cell);
            let gap = near.map(|outline| outline.gap_to(at)).fold(f32::MAX, f32::min);
            (radius..radius + 2.0 * self.cell).contains(&gap)
        };
        self.is_free(at) || (self.is_on_map(at) && self.crosses(at) && is_beside_obstacle())
    }

    /// Whether it could walk from one place straight to another, by open cells.
    pub(crate) fn is_in_plain_sight(&self, from: Vec2, to: Vec2) -> bool {
        self.layer.is_none_or(|layer| layer.sees(layer.spot(from), layer.spot(to)))
    }

    /// Whether there is any way from a place to a free one, however long.
    pub(crate) fn is_connected(&self, from: Vec2, free: Vec2) -> bool {
        self.layer.is_none_or(|layer| {
            let region = open_spot(layer, from).and_then(|spot| layer.region(spot));
            region.is_some() && region == layer.region(layer.spot(free))
        })
    }

    /// The place nearest to `to` that there is any way to.
    pub(crate) fn nearest_connected(&self, from: Vec2, to: Vec2) -> Option<Vec2> {
        let layer = self.layer?;
        let region = layer.region(open_spot(layer, from)?)?;
        layer.nearest_in(region, layer.spot(to)).map(|spot| layer.center(spot))
    }

    /// Whether there is any way from a place to an object, on whichever side of that.
    pub(crate) fn can_get_to(&self, from: Vec2, object: &Seen<'_>) -> bool {
        let Some((layer, class)) = self.layer.zip(self.movement_class) else { return true };
        let region = |at| layer.region(open_spot(layer, at)?);
        let (own, center) = (region(from), object.position().truncate());
        let margin = (1 + class.width()) as f32 * self.cell;
        let (reach, outline) = (object.template().radius() + margin, self.obstacle_at(center));
        let sides = (0..SIDES).map(|side| direction(side as f32 * TAU / SIDES as f32));
        let mut beside = sides.map(|side| {
            let far = center + side * reach;
            let edge = outline.map_or(far, |outline| outline.nearest_to(far));
            edge + (far - edge).clamp_length_max(margin)
        });
        let is_ours = |at| layer.region(layer.spot(at)) == own;
        own.is_some()
            && (region(center) == own
                || beside.any(|at| is_ours(at) && self.leaping(reach).is_joined(center, at)))
    }

    /// Whether nothing that it cannot cross lies straight between two places. The line starts at the
    /// outline of an obstacle that covers `from`.
    pub(crate) fn is_joined(&self, from: Vec2, to: Vec2) -> bool {
        let own = self.obstacle_at(from);
        let start = own.map_or(from, |outline| outline.nearest_to(to));
        // Seen from the far end, an obstacle that touches that outline is still in the way.
        let is_screened = || {
            let mut near = self.obstacles_between(start, to);
            let is_between = |it: &Footprint| it.gap_to(to) == 0.0 || it.is_entered(to, start);
            near.any(|outline| outline.gap_to(from) > 0.0 && is_between(outline))
        };
        let leap = if self.crosses(from) { 0.0 } else { self.leap };
        // An outline may lie on the very edge of a cell, which is then not on the line.
        let outside = start + (to - start).clamp_length_max(0.01 * self.cell);
        self.has_ground_between(outside, to, |at| at.distance(from) < leap) && !is_screened()
    }

    /// Whether it crosses every cell that a line touches, but for those at its start that it `leaps`.
    pub(crate) fn has_ground_between(
        &self,
        from: Vec2,
        to: Vec2,
        leaps: impl Fn(Vec2) -> bool,
    ) -> bool {
        if self.terrain.is_none() {
            return true;
        }
        let (start, line) = (from / self.cell, (to - from) / self.cell);
        let (mut cell, last) = (start.floor(), (to / self.cell).floor());
        let count = (last - cell).abs().element_sum();
        if count.is_nan() || count > LONGEST_LINE {
            return false;
        }
        let (step, mut is_leaping) = (line.signum(), true);
        for _ in 0..=count as u32 {
            let center = (cell + 0.5) * self.cell;
            let crosses = self.crosses(center);
            is_leaping = is_leaping && !crosses && leaps(center);
            if !(crosses || is_leaping) {
                return false;
            }
            let border = (cell + step.max(Vec2::ZERO) - start).abs();
            let leaves_across = border.x * line.y.abs() < border.y * line.x.abs();
            if cell.y == last.y || (leaves_across && cell.x != last.x) {
                cell.x += step.x;
            } else {
                cell.y += step.y;
            }
        }
        true
    }

    /// The outlines that may reach into the rectangle between two places. Its own gates have none.
    fn obstacles_between(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = &'a Footprint> + use<'a> {
        let (maps, passage) = (self.map.into_iter(), self.passage);
        let all = maps.flat_map(move |map| map.occupants_between(a, b));
        all.filter(move |each| !each.is_open_in(passage)).map(|each| &each.footprint)
    }

    fn obstacle_at(&self, at: Vec2) -> Option<&'a Footprint> {
        self.obstacles_between(at, at).find(|outline| outline.gap_to(at) == 0.0)
    }

    fn is_on_map(&self, at: Vec2) -> bool {
        at.cmpge(Vec2::ZERO).all() && at.cmple(self.size).all()
    }
}
