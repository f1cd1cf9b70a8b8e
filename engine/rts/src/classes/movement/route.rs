//! The waypoints that a unit has been given.

use std::sync::Arc;

use phalanx_core::prelude::*;

use crate::model::Spot;

#[derive(State, Clone, Default)]
pub(super) struct Route {
    /// Units that travel together share them.
    waypoints: Option<Arc<Vec<Spot>>>,
    /// The index of the one that it heads for.
    pub(super) next: u32,
    /// The low bits of the map's edition when it last made sure of its way.
    pub(super) edition: u16,
    /// Whether the last waypoint is only near the end of the unit's own trip.
    pub(super) is_rough: bool,
    /// Whether the pathfinder owes it an answer. It asks for no other until then.
    pub(super) is_pending: bool,
}

impl Route {
    #[inline]
    pub(super) fn get(&self, index: u32) -> Option<Spot> {
        self.waypoints.as_ref()?.get(index as usize).copied()
    }

    pub(super) fn last(&self) -> Option<Spot> {
        self.waypoints.as_ref()?.last().copied()
    }

    pub(super) fn set(&mut self, waypoints: &Arc<Vec<Spot>>, next: u32) {
        (self.waypoints, self.next) = (Some(Arc::clone(waypoints)), next);
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        (self.waypoints, self.next, self.is_rough) = (None, 0, false);
    }
}
