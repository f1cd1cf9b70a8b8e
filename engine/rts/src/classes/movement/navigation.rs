//! How one unit finds its way: it picks where its trip ends, and reads the pathfinder's fields.

use phalanx_core::prelude::*;

use super::map_position::{CREEP, MapPosition};
use super::steering::Course;
use crate::model::{GroupSize, Leg, Motion, Spot};
use crate::paths::{PathRequest, Pathfinder, Region, WaitForPath};

/// It follows a field to a place near its own while it is this many times as far from both, which
/// makes its way at most a tenth longer.
const FAR: f32 = 20.0;
/// In the last stretch, members of a group share fields whose anchors are this many cells apart.
const GROUP_SLACK: f32 = 8.0;

impl MapPosition<'_> {
    /// Brings a trip up to date, and gives the point to steer at in this tick, if there is one.
    pub(super) fn navigate(&self, motion: &mut Motion, cx: &mut Context<'_>) -> Option<Course> {
        let period = match (motion.leg, motion.march.group_size) {
            (Leg::Straight, _) | (_, GroupSize::Army) => 16,
            (Leg::Detour, _) => 8,
            _ => 2,
        };
        let is_turn = cx.tick().0.wrapping_add(cx.id().index()).is_multiple_of(period);
        match motion.leg {
            Leg::Fresh => self.plan(motion, cx),
            Leg::Escaping if self.is_in_the_open() || is_turn => self.plan(motion, cx),
            Leg::Escaping | Leg::Creeping => {}
            _ if is_turn || self.here == motion.waypoint => self.review(motion, cx),
            _ => {}
        }
        let is_exact = motion.end == self.layer.spot(motion.goal.to);
        if motion.leg == Leg::Straight && !is_exact && self.here == motion.end {
            if motion.is_cut_off || !self.crosses(motion.goal.to) {
                self.stop(motion, cx);
            } else {
                motion.leg = Leg::Creeping;
            }
        }
        let past = |spot| Course { to: self.layer.center(spot), stops: false, limit: f32::MAX };
        let goal = Course { to: motion.goal.to, stops: true, limit: f32::MAX };
        match motion.leg {
            Leg::Straight if is_exact => Some(goal),
            Leg::Straight => Some(past(motion.end)),
            Leg::Creeping => Some(Course { limit: CREEP * self.layer.side, ..goal }),
            Leg::Tentative | Leg::Detour | Leg::Escaping => Some(past(motion.waypoint)),
            _ => None,
        }
    }

    /// Ends a trip short of its goal. If that is cut off, the unit waits for a way to open.
    pub(super) fn stop(&self, motion: &mut Motion, cx: &mut Context<'_>) {
        if !motion.is_cut_off {
            motion.leg = Leg::Short;
        } else if self.is_unreachable(motion) {
            motion.leg = Leg::Stranded;
            cx.defer(WaitForPath(cx.id()));
        } else {
            motion.leg = Leg::Fresh;
        }
        cx.signal::<Motion>();
    }

    /// Whether the goal is cut off, as the map is now.
    pub(super) fn is_unreachable(&self, motion: &Motion) -> bool {
        let start = if self.is_in_the_open() { Some(self.here) } else { self.exit(motion.goal.to) };
        let region = start.and_then(|start| self.layer.region(start));
        region.is_none_or(|region| self.end_in(region, motion.goal.to).1)
    }

    fn plan(&self, motion: &mut Motion, cx: &mut Context<'_>) {
        let to = motion.goal.to;
        motion.is_cut_off = false;
        if !self.is_in_the_open() {
            return self.plan_from_closed_cell(motion, cx);
        }
        motion.end = self.layer.spot(to);
        if self.layer.sees(self.here, motion.end) {
            (motion.leg, motion.waypoint) = (Leg::Straight, Spot::NOWHERE);
        } else if let Some(region) = self.layer.region(self.here) {
            (motion.end, motion.is_cut_off) = self.end_in(region, to);
            motion.leg = Leg::Fresh;
            self.look(motion, cx);
        }
    }

    #[cold]
    fn plan_from_closed_cell(&self, motion: &mut Motion, cx: &mut Context<'_>) {
        let to = motion.goal.to;
        let cell_in_front =
            self.cell_in_front(to).filter(|&end| self.is_within_creep(self.at, end));
        if let Some(end) = cell_in_front.filter(|_| self.has_room()) {
            (motion.end, motion.leg) = (end, Leg::Creeping);
        } else if let Some(exit) = self.exit(to) {
            (motion.waypoint, motion.leg) = (exit, Leg::Escaping);
        } else {
            motion.is_cut_off = true;
            self.stop(motion, cx);
        }
    }

    /// Where a trip to a place ends for a unit in a region, and whether the place is cut off.
    fn end_in(&self, region: Region, to: Vec2) -> (Spot, bool) {
        let (layer, goal) = (self.layer, self.layer.spot(to));
        let is_ours = |spot: &Spot| layer.region(*spot) == Some(region);
        if let Some(end) =
            Some(goal).filter(is_ours).or_else(|| self.cell_in_front(to).filter(is_ours))
        {
            return (end, false);
        }
        let end = layer.nearest_in(region, goal).unwrap_or(self.here);
        let is_cut_off = match self.map.obstacle_at(to) {
            _ if layer.is_open(goal) => true,
            Some(obstacle) => obstacle.gap_to(layer.center(end)) > self.creep_range(),
            None => {
                let nearest = layer.nearest_open(goal, |_| true);
                nearest.is_some_and(|nearest| nearest.distance(goal) + 2.0 < end.distance(goal))
            }
        };
        (end, is_cut_off)
    }

    /// Looks again, or plans again if the map has changed under the plan.
    pub(super) fn review(&self, motion: &mut Motion, cx: &mut Context<'_>) {
        let (layer, goal) = (self.layer, self.layer.spot(motion.goal.to));
        let region = layer.region(self.here);
        let holds = region.is_some()
            && layer.region(motion.end) == region
            && (motion.end == goal || layer.region(goal) != region);
        if holds { self.look(motion, cx) } else { self.plan(motion, cx) }
    }

    /// Heads straight for the end, or for the next waypoint on the way to it.
    fn look(&self, motion: &mut Motion, cx: &mut Context<'_>) {
        let (layer, movement_class, here, end) =
            (self.layer, self.movement_class, self.here, motion.end);
        if layer.sees(here, end) {
            (motion.leg, motion.waypoint) = (Leg::Straight, Spot::NOWHERE);
            return;
        }
        let finder = cx.world().module::<Pathfinder>();
        let consult = |anchor, waypoint: Option<Spot>| {
            let cached = finder?.cached(movement_class, anchor)?;
            let onward = waypoint.and_then(|waypoint| cached.field.onward(layer, here, waypoint));
            Some((cached, onward.or_else(|| cached.field.bearing(layer, here))))
        };
        let mut answer =
            consult(motion.anchor, (motion.leg == Leg::Detour).then_some(motion.waypoint));

        let (apart, is_alone) =
            (motion.anchor.distance(end), motion.march.group_size == GroupSize::Alone);
        let is_of_use = match answer {
            Some((_, Some(way))) if is_alone => way.cost >= FAR * apart,
            Some((_, Some(way))) => way.cost > apart + GROUP_SLACK,
            Some((_, None)) => !is_alone || here.distance(end) >= FAR * apart,
            None => !is_alone && apart > 0.0,
        };
        let mut slack = 0.0;
        if !is_of_use || layer.region(motion.anchor) != layer.region(here) {
            slack = (here.distance(end) / FAR).max(if is_alone { 0.0 } else { GROUP_SLACK });
            let anchor = finder
                .and_then(|it| it.stand_in(layer, (movement_class, end), slack))
                .unwrap_or(end);
            if std::mem::replace(&mut motion.anchor, anchor) != anchor {
                answer = consult(anchor, None);
            }
        }

        (motion.leg, motion.waypoint) = match answer {
            Some((cached, Some(way))) if cached.field.is_best(here, way.cost) => {
                (Leg::Detour, way.waypoint)
            }
            Some((_, Some(way))) => (Leg::Tentative, way.waypoint),
            _ if here != motion.waypoint && layer.sees(here, motion.waypoint) => {
                (Leg::Tentative, motion.waypoint)
            }
            _ => (Leg::Waiting, Spot::NOWHERE),
        };
        if motion.leg != Leg::Detour
            || answer.is_some_and(|(cached, _)| cached.expires_soon(cx.tick()))
        {
            cx.defer(PathRequest { movement_class, from: here, to: motion.anchor, slack });
        }
    }
}
