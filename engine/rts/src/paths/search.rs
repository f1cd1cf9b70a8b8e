//! Growing a field, and repairing it after the map has changed.
//!
//! The search is A* from the anchor outwards, and can stop and go on at any node. Work is counted
//! in the nodes that are considered for a link.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::field::Field;
use super::layer::Layer;
use super::sector::SECTOR;
use super::tile_labels::{Label, TileLabels, UNKNOWN};
use crate::map::{Area, TILE};
use crate::model::{MovementClass, Spot};

/// How many nodes are expanded between two looks at whether that was enough.
const STRIDE: usize = 16;
/// The work of a step that considers no node.
const OVERHEAD: usize = 16;

/// The tiles whose nodes or links a change to some cells can bear on. A link spans two sectors.
pub(super) fn touched_tiles(movement_class: MovementClass, cells: Area) -> Area {
    cells.grown(movement_class.width() + 2 * SECTOR).coarse(TILE)
}

impl Field {
    /// Searches until each asker has its best way or the budget is spent, and returns the work
    /// done. Those who have it are taken off the list.
    pub(super) fn serve(&mut self, layer: &Layer, askers: &mut Vec<Spot>, budget: usize) -> usize {
        let mut work = self.admit(askers);
        while let Some(&asker) = askers.last().filter(|_| work < budget) {
            // One asker speaks for its whole sector.
            let is_served = |cost| self.is_best(asker, cost + SECTOR as f32);
            let is_there = asker == self.anchor || !layer.is_open(asker);
            work += 4 * OVERHEAD;
            if is_there || is_served(self.bearing(layer, asker).map_or(UNKNOWN, |way| way.cost)) {
                askers.pop();
            } else {
                work += (0..STRIDE).map_while(|_| self.expand(layer)).sum::<usize>();
            }
        }
        work
    }

    /// Widens the askers' bounds, which changes the order of the frontier.
    fn admit(&mut self, askers: &[Spot]) -> usize {
        let places = askers.iter().map(|asker| Area::new(asker.cell(), asker.cell() + 1));
        let asker_bounds = places.fold(self.asker_bounds, Area::union);
        if std::mem::replace(&mut self.asker_bounds, asker_bounds) == asker_bounds {
            return 0;
        }
        let waiting = self.frontier.iter().filter_map(|&(_, at)| self.label(at));
        self.frontier = waiting.map(|label| self.entry(&label)).collect();
        self.frontier.len()
    }

    /// Follows the links of the most promising node.
    fn expand(&mut self, layer: &Layer) -> Option<usize> {
        let (_, from) = self.frontier.pop_first()?;
        let Some(Label { cost, .. }) = self.label(from) else { return Some(OVERHEAD) };
        let (mut work, mut improved) = (OVERHEAD, smallvec::SmallVec::<[_; 32]>::new());
        for sector in from.sector().around() {
            let blank = || Arc::new(TileLabels::blank(layer, sector.tile()));
            let tile_labels = self.labels_by_tile.entry(sector.tile()).or_insert_with(blank);
            let count = tile_labels.sector(sector).len();
            for index in 0..count {
                let old = tile_labels.sector(sector)[index];
                let new = Label { next: from, cost: cost + from.distance(old.at), ..old };
                // The margin keeps rounding errors from passing for shorter ways.
                if new.cost + 0.05 < old.cost && old.at != from && layer.sees(from, old.at) {
                    Arc::make_mut(tile_labels).sector_mut(sector)[index] = new;
                    improved.push((old, new));
                }
            }
            work += count;
        }
        for (old, new) in improved {
            if old.is_known() {
                self.frontier.remove(&self.entry(&old));
            }
            self.frontier.insert(self.entry(&new));
        }
        Some(work)
    }

    /// Forgets the ways that some tiles no longer allow, and has the search look at those tiles and
    /// at the edge of what was lost again. All other ways stay. It returns the work done.
    pub(super) fn repair(&mut self, layer: &Layer, tiles: &BTreeSet<Spot>) -> usize {
        let (mut lost, mut unsettled, mut work) = (Vec::new(), BTreeSet::new(), 0);
        for &tile in tiles {
            let Some(tile_labels) = self.labels_by_tile.get_mut(&tile) else { continue };
            let mut fresh = TileLabels::blank(layer, tile);
            for old in tile_labels.labels.iter().filter(|label| label.is_known()) {
                let same = fresh.sector_mut(old.at.sector()).iter_mut().find(|it| it.at == old.at);
                match same.filter(|_| layer.sees(old.at, old.next)) {
                    Some(label) => *label = *old,
                    None => lost.push(old.at),
                }
                unsettled.insert(old.at.sector());
            }
            work += OVERHEAD + 4 * tile_labels.labels.len();
            *tile_labels = Arc::new(fresh);
        }
        while let Some(gone) = lost.pop() {
            for sector in gone.sector().around() {
                let Some(tile_labels) = self.labels_by_tile.get_mut(&sector.tile()) else {
                    continue;
                };
                let led_there = |label: &Label| label.next == gone && label.is_known();
                if tile_labels.sector(sector).iter().any(led_there) {
                    let labels = Arc::make_mut(tile_labels).sector_mut(sector).iter_mut();
                    for label in labels.filter(|label| led_there(label)) {
                        label.cost = UNKNOWN;
                        lost.push(label.at);
                    }
                }
                unsettled.insert(sector);
            }
            work += OVERHEAD;
        }
        let kept = unsettled.into_iter().flat_map(|sector| self.labels(sector));
        let entries: Vec<_> = kept.filter(|it| it.is_known()).map(|it| self.entry(it)).collect();
        self.frontier.extend(entries.into_iter().chain([(0, self.anchor)]));
        work
    }

    fn entry(&self, label: &Label) -> (u32, Spot) {
        (self.rank(label.at, label.cost), label.at)
    }
}
