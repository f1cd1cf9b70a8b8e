//! What the map allows a unit where it stands.

use phalanx_core::Terrain;
use phalanx_core::prelude::*;

use super::headway::is_caught;
use crate::map::{Footprint, Map, Passage};
use crate::model::{Leg, Motion, MovementClass, Spot};
use crate::paths::Layer;

/// A unit on the ground of a map.
pub(super) struct MapPosition<'a> {
    map: &'a Map,
    passage: Passage,
    pub(super) layer: &'a Layer,
    pub(super) movement_class: MovementClass,
    pub(super) at: Vec2,
    pub(super) here: Spot,
    /// How near its centre may come to an obstacle's outline. The two then just touch.
    clearance: f32,
}

impl<'a> MapPosition<'a> {
    #[inline(always)]
    pub(super) fn new(
        cx: &Context<'a>,
        movement_class: MovementClass,
        half_width: f32,
        at: Vec2,
    ) -> Option<Self> {
        let map = cx.world().module::<Map>()?;
        let passage = map.passage(cx.world().teams(), cx.team());
        let layer = map.layer(movement_class, passage)?;
        // It is more than half a creeping step, so that none jumps a thin fence.
        let clearance = (half_width - 0.25 * layer.side).max(0.55 * CREEP * layer.side);
        Some(Self { map, passage, layer, movement_class, at, here: layer.spot(at), clearance })
    }

    #[inline]
    pub(super) fn is_in_the_open(&self) -> bool {
        self.layer.is_open(self.here)
    }

    /// The low bits of a number that changes with the map.
    #[inline]
    pub(super) fn edition(&self) -> u16 {
        self.map.edition() as u16
    }

    /// The outline of an obstacle that covers a place.
    pub(super) fn obstacle_at(&self, at: Vec2) -> Option<&Footprint> {
        self.obstacles_between(at, at).find(|outline| outline.gap_to(at) == 0.0)
    }

    /// The outlines that may reach into the rectangle between two places. Its own gates have none.
    fn obstacles_between(&self, a: Vec2, b: Vec2) -> impl Iterator<Item = &Footprint> {
        let all = self.map.occupants_between(a, b);
        all.filter(|each| !each.is_open_in(self.passage)).map(|each| &each.footprint)
    }

    /// Whether it can cross the ground at a place, whatever stands there.
    pub(super) fn crosses(&self, at: Vec2) -> bool {
        self.movement_class.crosses(self.map.ground(at))
    }

    /// Whether it is clear of every obstacle's outline.
    pub(super) fn has_room(&self) -> bool {
        self.room(self.at) >= self.clearance
    }

    /// The most by which the closed cells around an obstacle reach past its outline.
    pub(super) fn creep_range(&self) -> f32 {
        (2.0 + 0.75 * self.movement_class.width() as f32) * self.layer.side
    }

    pub(super) fn is_within_creep(&self, at: Vec2, end: Spot) -> bool {
        at.distance(self.layer.center(end)) <= self.creep_range()
    }

    /// For a place within an obstacle, the open cell in front of that on the unit's side.
    pub(super) fn cell_in_front(&self, place: Vec2) -> Option<Spot> {
        self.way_out(place, self.at).filter(|&spot| self.has_access(spot, place))
    }

    /// Whether no other obstacle stands between a cell and a place within one.
    pub(super) fn has_access(&self, spot: Spot, place: Vec2) -> bool {
        let from = self.layer.center(spot);
        let mut others = self.obstacles_between(from, place).filter(|it| it.gap_to(place) > 0.0);
        !others.any(|outline| outline.is_entered(from, place))
    }

    /// The open cell to leave closed ones by. From within an obstacle, it is on the way to a goal.
    pub(super) fn exit(&self, goal: Vec2) -> Option<Spot> {
        let is_free = |spot| !self.is_obstructed(self.layer.center(spot));
        let ahead = self.way_out(self.at, goal).filter(|&spot| is_free(spot));
        ahead.or_else(|| self.layer.nearest_open(self.here, is_free))
    }

    /// How much of a step it can take, and whether it has run into something.
    #[inline]
    pub(super) fn confine(&self, to: Vec2, motion: &Motion) -> (Vec2, bool) {
        if motion.leg == Leg::Creeping || !self.is_in_the_open() {
            let to = self.squeeze(to, motion);
            return (to.unwrap_or(self.at), to.is_none());
        }
        if self.is_free(to) { (to, false) } else { self.slide(to, motion) }
    }

    #[inline]
    fn is_free(&self, to: Vec2) -> bool {
        let there = self.layer.spot(to);
        there == self.here || self.layer.sees(self.here, there)
    }

    /// What becomes of a step that meets a closed cell.
    #[cold]
    fn slide(&self, to: Vec2, motion: &Motion) -> (Vec2, bool) {
        let step = to - self.at;
        let axis = if step.y.abs() > step.x.abs() { Vec2::Y } else { Vec2::X };
        let (along, across) = (self.at + step * axis, to - step * axis);
        if self.is_free(along) {
            return (along, true);
        }
        let rounded = motion.is_under_way().then(|| self.round_corner(step, axis)).flatten();
        match rounded {
            Some(to) => (to, is_caught(motion)),
            None => (if self.is_free(across) { across } else { self.at }, true),
        }
    }

    /// A step to the side of the cell that it has walked into, if that cell is a corner.
    ///
    /// Ways are clear from centre to centre, so a unit that is off the centre of its cell can clip
    /// a corner. Sliding might take it farther behind that.
    fn round_corner(&self, step: Vec2, axis: Vec2) -> Option<Vec2> {
        let (here, ahead) = (self.here.cell(), (step.signum() * axis).as_ivec2());
        let is_open = |cell| self.layer.is_open(Spot::new(cell));
        let is_way_round = |side: &IVec2| {
            !is_open(here + ahead) && is_open(here + *side) && is_open(here + *side + ahead)
        };
        let to_middle =
            |side| (self.layer.center(Spot::new(here + side)) - self.at) * (Vec2::ONE - axis);
        let sides = [ahead.perp(), -ahead.perp()].into_iter().filter(is_way_round);
        let nearer = sides.map(to_middle).min_by_key(|offset| offset.length_squared().to_bits())?;
        Some(self.at + nearer.clamp_length_max(step.length()))
    }

    /// In closed cells it goes by the outlines of the obstacles themselves.
    #[cold]
    fn squeeze(&self, mut to: Vec2, motion: &Motion) -> Option<Vec2> {
        if motion.leg == Leg::Creeping {
            to = self.at + (to - self.at).clamp_length_max(CREEP * self.layer.side);
        }
        let keeps_clear = || self.room(to) >= self.room(self.at);
        let keeps_its_footing = || self.crosses(to) || !self.crosses(self.at);
        let is_allowed = match motion.leg {
            Leg::Escaping => true,
            Leg::Creeping if !self.is_within_creep(to, motion.end) => false,
            _ => keeps_clear() && keeps_its_footing(),
        };
        (is_allowed && !self.is_obstructed(to)).then_some(to)
    }

    /// The distance from a place to the nearest outline, or the clearance if that is less.
    fn room(&self, at: Vec2) -> f32 {
        let near = self.obstacles_between(at - self.clearance, at + self.clearance);
        near.map(|outline| outline.gap_to(at)).fold(self.clearance, f32::min)
    }

    /// Whether the line to a place enters an obstacle that the unit is not in already.
    fn is_obstructed(&self, to: Vec2) -> bool {
        self.obstacles_between(self.at, to).any(|outline| outline.is_entered(self.at, to))
    }

    /// The first open cell on a line from within an obstacle, if that is right outside it.
    fn way_out(&self, from: Vec2, towards: Vec2) -> Option<Spot> {
        let obstacle = self.obstacle_at(from)?;
        let stride = (towards - from).try_normalize()? * (0.5 * self.layer.side);
        let line = (0..4096u16).map(|step| from + stride * f32::from(step));
        let near =
            line.take_while(|&at| obstacle.gap_to(at) <= self.creep_range() && self.crosses(at));
        near.map(|at| self.layer.spot(at)).find(|&spot| self.layer.is_open(spot))
    }
}

/// The share of a cell that it creeps in a tick, at most.
pub(super) const CREEP: f32 = 0.2;
