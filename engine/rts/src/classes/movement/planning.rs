//! How one unit picks where its trip ends, asks for the way there, and takes the answer.

use phalanx_core::prelude::*;

use super::map_position::MapPosition;
use super::route::Route;
use crate::model::{GroupSize, Leg, Motion, Spot};
use crate::paths::{AskForPath, PathFound, PathRequest, WaitForPath};

/// It shares a search with units that are this many times nearer to it than its goal is. Members
/// of a group are less particular, since they are to keep together.
const FAR_ALONE: f32 = 16.0;
const FAR_IN_GROUP: f32 = 4.0;
/// A chase keeps its way while the goal is this many times farther off than it has moved.
const FAR_IN_CHASE: f32 = 8.0;

impl MapPosition<'_> {
    pub(super) fn plan(&self, motion: &mut Motion, route: &mut Route, cx: &mut Context<'_>) {
        let (layer, here, goal) = (self.layer, self.here, self.layer.spot(motion.goal.to));
        route.edition = self.edition();
        (motion.is_cut_off, motion.blocked_at) = (false, Spot::NOWHERE);
        if !self.is_in_the_open() {
            return self.plan_from_closed_cell(motion, cx);
        }
        motion.end = goal;
        if layer.sees(here, goal) {
            return self.go_straight(motion, route);
        }
        let end = self.end_from(here, motion.goal.to);
        (motion.end, motion.is_cut_off) = (end.unwrap_or(here), end.is_none());
        if end.is_some_and(|end| end != goal && layer.sees(here, end)) {
            return self.go_straight(motion, route);
        }
        if !layer.sees(here, motion.waypoint) {
            motion.waypoint = Spot::NOWHERE;
        }
        let still_serves =
            |(last, end): (Spot, Spot)| FAR_IN_CHASE * last.distance(end) <= here.distance(end);
        if route.get(route.next) == Some(motion.waypoint)
            && route.last().zip(end).is_some_and(still_serves)
        {
            (motion.leg, route.is_rough) = (Leg::Detour, route.last() != end);
        } else {
            self.ask(motion, route, cx);
        }
    }

    #[inline]
    pub(super) fn go_straight(&self, motion: &mut Motion, route: &mut Route) {
        (motion.leg, motion.waypoint) = (Leg::Straight, Spot::NOWHERE);
        route.clear();
    }

    /// Until the answer comes it goes on to its waypoint, if it has one.
    pub(super) fn ask(&self, motion: &mut Motion, route: &mut Route, cx: &mut Context<'_>) {
        motion.leg = if motion.waypoint == Spot::NOWHERE { Leg::Waiting } else { Leg::Tentative };
        route.clear();
        if std::mem::replace(&mut route.is_pending, true) {
            return;
        }
        let to = self.destination(motion);
        let is_alone = motion.march.group_size == GroupSize::Alone;
        cx.defer(AskForPath(PathRequest {
            unit: cx.id(),
            movement_class: self.movement_class,
            side: cx.world().teams().first_ally(cx.team()),
            from: self.here,
            to,
            is_cut_off: motion.is_cut_off,
            slack: (self.here.distance(to) / if is_alone { FAR_ALONE } else { FAR_IN_GROUP }) as u8,
        }));
    }

    /// The cell that it asks the way to.
    fn destination(&self, motion: &Motion) -> Spot {
        if motion.is_cut_off { self.layer.spot(motion.goal.to) } else { motion.end }
    }

    /// Sets off on a way, if that suits it. It may have been found for a neighbour, or for a goal
    /// that has changed since. Otherwise the unit asks again in its next update.
    pub(super) fn take(&self, found: &PathFound, motion: &mut Motion, route: &mut Route) {
        let (layer, here, to) = (self.layer, self.here, self.destination(motion));
        let Some(&last) = found.waypoints.last() else { return };
        let suits = matches!(motion.leg, Leg::Waiting | Leg::Tentative)
            && found.is_cut_off == motion.is_cut_off
            && found.goal.distance(to) <= (0.5 * here.distance(to)).max(2.0)
            && (found.is_cut_off || layer.sees(last, to));
        let is_in_sight = |&index: &u32| {
            suits && found.waypoints.get(index as usize).is_some_and(|&it| layer.sees(here, it))
        };
        let Some(first) = [1, 0].into_iter().find(is_in_sight) else { return };
        if found.is_cut_off {
            (motion.end, motion.blocked_at) = (last, found.blocked_at.unwrap_or(Spot::NOWHERE));
        }
        route.set(&found.waypoints, first);
        route.is_rough = last != motion.end;
        (motion.leg, motion.waypoint) = (Leg::Detour, found.waypoints[first as usize]);
        if motion.waypoint == motion.end {
            self.go_straight(motion, route);
        } else if found.waypoints[0] != here {
            self.look_ahead(motion, route);
        }
    }

    /// Ends a trip short of its goal. If that is cut off, the unit waits for a way to open.
    pub(super) fn stop(&self, motion: &mut Motion, cx: &mut Context<'_>) {
        if !motion.is_cut_off {
            motion.leg = Leg::Short;
        } else if self.is_still_cut_off(motion) {
            motion.leg = Leg::Stranded;
            cx.defer(WaitForPath(cx.id()));
        } else {
            motion.leg = Leg::Fresh;
        }
        cx.signal::<Motion>();
    }

    /// Whether the goal is out of reach as the map is now, with the same obstacle in the way.
    pub(super) fn is_still_cut_off(&self, motion: &Motion) -> bool {
        let start = if self.is_in_the_open() { Some(self.here) } else { self.exit(motion.goal.to) };
        !self.layer.is_open(motion.blocked_at)
            && start.is_none_or(|start| self.end_from(start, motion.goal.to).is_none())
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

    /// The open cell in which a trip to a place ends, unless the place is cut off from the start.
    fn end_from(&self, start: Spot, to: Vec2) -> Option<Spot> {
        let (layer, goal) = (self.layer, self.layer.spot(to));
        let region = layer.region(start)?;
        let is_ours = |spot: &Spot| layer.region(*spot) == Some(region);
        if layer.is_open(goal) {
            return Some(goal).filter(is_ours);
        }
        if let Some(end) = self.cell_in_front(to).filter(is_ours) {
            return Some(end);
        }
        let end = layer.nearest_in(region, goal)?;
        let Some(obstacle) = self.obstacle_at(to) else {
            let nearest = layer.nearest_open(goal, |_| true);
            let is_nearer = |nearest: Spot| nearest.distance(goal) + 2.0 < end.distance(goal);
            return (!nearest.is_some_and(is_nearer)).then_some(end);
        };
        let is_beside = |spot| obstacle.gap_to(layer.center(spot)) <= self.creep_range();
        match is_beside(end).then(|| self.has_access(end, to))? {
            true => Some(end),
            false => layer
                .nearest_open(goal, |it| is_beside(it) && is_ours(&it) && self.has_access(it, to)),
        }
    }
}
