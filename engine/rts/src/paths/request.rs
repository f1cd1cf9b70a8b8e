//! What a unit asks the pathfinder, and what it is told.

use std::sync::Arc;

use phalanx_core::Teams;
use phalanx_core::prelude::*;
use phalanx_nav::Searcher;

use super::cut_off::CutOff;
use crate::map::{Map, Passage};
use crate::model::{MovementClass, Spot};

/// Units that are more cells apart than this never share a search.
const MOST_SLACK: u8 = 16;

#[derive(State, Clone, Copy)]
pub(crate) struct PathRequest {
    pub(crate) unit: ObjectId,
    pub(crate) movement_class: MovementClass,
    /// The first team of the unit's alliance.
    pub(crate) side: Team,
    pub(crate) from: Spot,
    pub(crate) to: Spot,
    /// Whether `to` is out of reach, so that the pathfinder must say where the trip ends.
    pub(crate) is_cut_off: bool,
    /// It will take the way of another unit whose start and goal are this many cells from its own.
    pub(crate) slack: u8,
}

/// The answer to a [`PathRequest`], which may be one that another unit made.
#[derive(State, Clone)]
pub(crate) struct PathFound {
    /// From where that unit stood to where its trip ends. There are none if the map has changed so
    /// that it must think again.
    pub(crate) waypoints: Arc<Vec<Spot>>,
    /// Where that unit wanted to go.
    pub(crate) goal: Spot,
    pub(crate) is_cut_off: bool,
    /// For a goal that is cut off, a cell of the obstacle that is in the way.
    pub(crate) blocked_at: Option<Spot>,
}

impl PathRequest {
    /// Requests with the same key share a search. Keys are ordered by place, so that searches
    /// which follow each other read the same tables.
    pub(super) fn key(&self) -> u128 {
        let shift = self.slack.clamp(1, MOST_SLACK).ilog2();
        let square = |spot: Spot| {
            u128::from(spot.y >> shift << shift) << 16 | u128::from(spot.x >> shift << shift)
        };
        let kind = usize::from(self.movement_class.own_grounds()) << 20
            | self.movement_class.index() << 12
            | self.side.index() << 4
            | (shift as usize) << 1
            | usize::from(self.is_cut_off);
        square(self.from) << 64 | square(self.to) << 32 | kind as u128
    }

    pub(super) fn answer(
        &self,
        map: &Map,
        teams: &Teams,
        searcher: &mut Searcher,
        work: &mut usize,
    ) -> PathFound {
        let Self { movement_class, side, from, to, is_cut_off, .. } = *self;
        let (mut waypoints, mut blocked_at) = (Vec::new(), None);
        if let Some(layer) = map.layer(movement_class, map.passage(teams, side))
            && let Some(region) = layer.region(from)
        {
            let mut end = to;
            if is_cut_off && layer.region(to) != Some(region) {
                let cut_off = CutOff { map, layer, region, from, to };
                let breached = map.layer(movement_class, Passage::Breach(side));
                blocked_at = breached.and_then(|it| cut_off.blocked_at(it, searcher, work));
                end = cut_off.end(work);
            }
            waypoints = layer.way([from, end], searcher, work);
        }
        PathFound { waypoints: Arc::new(waypoints), goal: to, is_cut_off, blocked_at }
    }
}
