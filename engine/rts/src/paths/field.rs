//! A flow field over the nodes of a layer, and how a unit reads it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use phalanx_core::prelude::*;

use super::layer::Layer;
use super::sector::Sector;
use super::tile_labels::{Label, TileLabels, UNKNOWN};
use crate::map::Area;
use crate::model::Spot;

/// How many nodes a unit looks past in one go.
const LOOKAHEAD: usize = 8;

/// The ways to one cell, as far out as anyone has asked for. It is also the state of their search.
#[derive(State, Clone)]
pub(crate) struct Field {
    pub(super) anchor: Spot,
    /// By tile. A search copies only those that it changes, so units can read on meanwhile.
    #[state(name = "charts")]
    pub(super) labels_by_tile: BTreeMap<Spot, Arc<TileLabels>>,
    /// The nodes whose links are yet to be followed, by the bits of their [rank](Self::rank).
    pub(super) frontier: BTreeSet<(u32, Spot)>,
    /// Holds all who have asked. The search heads for it.
    #[state(name = "audience")]
    pub(super) asker_bounds: Area,
}

/// Where to head from one place.
#[derive(Clone, Copy)]
pub(crate) struct Bearing {
    /// A cell in plain sight.
    pub(crate) waypoint: Spot,
    /// How many cells the whole way takes.
    pub(crate) cost: f32,
}

impl Field {
    pub(crate) fn new(anchor: Spot, asker: Spot) -> Self {
        let asker_bounds = Area::new(asker.cell(), asker.cell() + 1);
        Self {
            anchor,
            labels_by_tile: BTreeMap::new(),
            frontier: [(0, anchor)].into(),
            asker_bounds,
        }
    }

    /// The best way that is known from a cell.
    pub(crate) fn bearing(&self, layer: &Layer, from: Spot) -> Option<Bearing> {
        let mut best = Label { at: from, next: from, cost: UNKNOWN };
        let nodes = from.sector().around().flat_map(|sector| self.labels(sector));
        for label in [&self.root()].into_iter().chain(nodes).filter(|label| label.is_known()) {
            let cost = label.cost + from.distance(label.at);
            if cost < best.cost && label.at != from && layer.sees(from, label.at) {
                best = Label { cost, ..*label };
            }
        }
        self.onward(layer, from, best.at)
    }

    /// Like [`bearing`](Self::bearing) but quicker, for a unit that has a waypoint of this field.
    pub(crate) fn onward(&self, layer: &Layer, from: Spot, waypoint: Spot) -> Option<Bearing> {
        let mut label = self.label(waypoint)?;
        for _ in 0..LOOKAHEAD {
            let is_better = label.at != self.anchor && layer.sees(from, label.next);
            let Some(next) = is_better.then(|| self.label(label.next)).flatten() else { break };
            label = next;
        }
        let is_good = label.at != from && (label.at != waypoint || layer.sees(from, waypoint));
        is_good.then(|| Bearing { waypoint: label.at, cost: label.cost + from.distance(label.at) })
    }

    /// Whether searching on can find no way from a cell that costs less than this.
    #[inline]
    pub(crate) fn is_best(&self, from: Spot, cost: f32) -> bool {
        self.frontier.first().is_none_or(|&(least, _)| self.rank(from, cost) <= least)
    }

    /// The least that a way to the askers' bounds can cost, if it goes through a node at this cost.
    #[inline]
    pub(super) fn rank(&self, at: Spot, cost: f32) -> u32 {
        let (Area { min, max }, at) = (self.asker_bounds, at.cell().as_vec2());
        // Floats that are not negative are ordered like their bits.
        (cost + at.distance(at.min(max.as_vec2() - 1.0).max(min.as_vec2()))).to_bits()
    }

    #[inline]
    pub(super) fn labels(&self, sector: Sector) -> &[Label] {
        self.labels_by_tile
            .get(&sector.tile())
            .map_or(&[], |tile_labels| tile_labels.sector(sector))
    }

    /// The label of the anchor or of a node, if a way is known.
    #[inline]
    pub(super) fn label(&self, at: Spot) -> Option<Label> {
        if at == self.anchor {
            return Some(self.root());
        }
        self.labels(at.sector()).iter().find(|label| label.at == at && label.is_known()).copied()
    }

    fn root(&self) -> Label {
        Label { at: self.anchor, next: self.anchor, cost: 0.0 }
    }
}
