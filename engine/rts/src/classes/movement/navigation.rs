//! How one unit follows its way, and notices that it needs another.

use phalanx_core::prelude::*;

use super::headway::is_caught;
use super::map_position::{CREEP, MapPosition};
use super::route::Route;
use super::steering::Course;
use crate::model::{GroupSize, Leg, Motion, Spot};

/// After a change to the map, a unit checks its way within this many ticks.
const REVIEW_PERIOD: u32 = 16;
/// The members of an army make their plans over this many ticks.
const ARMY_PERIOD: u32 = 4;
/// Within this many cells of a waypoint, it looks for the next in every other tick.
const NEAR: i32 = 3;
/// In a crowd it may never get that near, so there it looks this often.
const CROWD_PERIOD: u32 = 8;
/// How many waypoints it passes over in one go.
const LOOKAHEAD: usize = 8;

impl MapPosition<'_> {
    /// Brings a trip up to date, and gives the point to steer at in this tick, if there is one.
    #[inline]
    pub(super) fn navigate(
        &self,
        motion: &mut Motion,
        route: &mut Route,
        cx: &mut Context<'_>,
    ) -> Option<Course> {
        let turn = cx.tick().0.wrapping_add(cx.id().index());
        match motion.leg {
            Leg::Straight | Leg::Detour
                if turn.is_multiple_of(REVIEW_PERIOD) && route.edition != self.edition() =>
            {
                self.review(motion, route, cx);
            }
            Leg::Detour => self.follow(turn, motion, route, cx),
            Leg::Fresh if self.is_its_turn_to_plan(motion, cx) => self.plan(motion, route, cx),
            Leg::Escaping if self.is_in_the_open() || turn.is_multiple_of(2) => {
                self.plan(motion, route, cx);
            }
            Leg::Waiting | Leg::Tentative if !route.is_pending => self.plan(motion, route, cx),
            Leg::Tentative if self.here == motion.waypoint => motion.leg = Leg::Waiting,
            _ => {}
        }
        let past = |spot| Course { to: self.layer.center(spot), stops: false, limit: f32::MAX };
        let goal = Course { to: motion.goal.to, stops: true, limit: f32::MAX };
        if motion.leg == Leg::Straight {
            if motion.end == self.layer.spot(goal.to) {
                return Some(goal);
            } else if self.here != motion.end {
                return Some(past(motion.end));
            } else if motion.is_cut_off || !self.crosses(goal.to) {
                self.stop(motion, cx);
            } else {
                motion.leg = Leg::Creeping;
            }
        }
        match motion.leg {
            Leg::Creeping => Some(Course { limit: CREEP * self.layer.side, ..goal }),
            Leg::Tentative | Leg::Detour | Leg::Escaping => Some(past(motion.waypoint)),
            _ => None,
        }
    }

    /// Neighbours plan in the same tick, so that they can share a search.
    fn is_its_turn_to_plan(&self, motion: &Motion, cx: &Context<'_>) -> bool {
        let square = u32::from(self.here.x / 16) + 2 * u32::from(self.here.y / 16);
        motion.march.group_size != GroupSize::Army
            || cx.tick().0.wrapping_add(square).is_multiple_of(ARMY_PERIOD)
    }

    #[inline]
    fn follow(&self, turn: u32, motion: &mut Motion, route: &mut Route, cx: &mut Context<'_>) {
        let left = (motion.waypoint.cell() - self.here.cell()).abs().max_element();
        // Cutting a corner may be what has caught it, so it goes to the very centre.
        if is_caught(motion)
            && self.at.distance(self.layer.center(motion.waypoint))
                > motion.speed.max(0.1 * self.layer.side)
        {
            return;
        }
        let looks = left == 0
            || (left <= NEAR && turn.is_multiple_of(2))
            || (turn.is_multiple_of(CROWD_PERIOD) && (motion.push != [0; 2] || route.is_rough));
        if looks && !self.look_ahead(motion, route) && left == 0 {
            motion.waypoint = Spot::NOWHERE;
            self.plan(motion, route, cx);
        }
    }

    /// Passes over the waypoints that it can see past, and tells whether there were any.
    pub(super) fn look_ahead(&self, motion: &mut Motion, route: &mut Route) -> bool {
        let first = route.next;
        for _ in 0..LOOKAHEAD {
            let next = route.get(route.next.saturating_add(1)).unwrap_or(motion.end);
            if !self.layer.sees(self.here, next) {
                break;
            } else if next == motion.end {
                self.go_straight(motion, route);
                return true;
            }
            (motion.waypoint, route.next) = (next, route.next + 1);
        }
        route.next != first
    }

    /// Makes sure of its way after the map has changed.
    fn review(&self, motion: &mut Motion, route: &mut Route, cx: &mut Context<'_>) {
        let (layer, goal) = (self.layer, self.layer.spot(motion.goal.to));
        route.edition = self.edition();
        if motion.end == goal && layer.sees(self.here, goal) {
            return self.go_straight(motion, route);
        }
        let region = layer.region(self.here);
        let holds = region.is_some()
            && layer.region(motion.end) == region
            && (motion.end == goal || layer.region(goal) != region);
        // A line from its own cell may graze a corner that the way itself is clear of.
        let previous = route.get(route.next.wrapping_sub(1));
        if !holds {
            self.plan(motion, route, cx);
        } else if !previous.is_some_and(|previous| layer.sees(previous, motion.waypoint)) {
            self.check_sight(motion, route, cx);
        }
    }

    /// Asks for another way if it cannot see the point that it heads for.
    pub(super) fn check_sight(&self, motion: &mut Motion, route: &mut Route, cx: &mut Context<'_>) {
        let ahead = if motion.leg == Leg::Straight { motion.end } else { motion.waypoint };
        if !self.is_in_the_open() {
            self.plan(motion, route, cx);
        } else if !self.layer.sees(self.here, ahead) {
            motion.waypoint = ahead;
            self.ask(motion, route, cx);
        }
    }
}
