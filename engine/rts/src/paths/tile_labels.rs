//! What a field knows of the nodes of one tile.

use std::ops::Range;

use phalanx_core::prelude::*;

use super::layer::Layer;
use super::sector::{SECTORS, Sector};
use crate::map::TILE;
use crate::model::Spot;

/// The cost of a node from which no way is known.
pub(super) const UNKNOWN: f32 = f32::MAX;

/// The best way that is known from a node to a field's anchor.
#[derive(State, Clone, Copy)]
pub(super) struct Label {
    pub(super) at: Spot,
    pub(super) next: Spot,
    /// In cells.
    pub(super) cost: f32,
}

impl Label {
    #[inline]
    pub(super) fn is_known(&self) -> bool {
        self.cost < UNKNOWN
    }
}

#[derive(State, Clone, Default)]
#[state(name = "Chart")]
pub(super) struct TileLabels {
    /// Sector by sector.
    pub(super) labels: Vec<Label>,
    ends: [u16; SECTORS],
}

impl TileLabels {
    /// With no way known from any node.
    pub(super) fn blank(layer: &Layer, tile: Spot) -> Self {
        let Some(patch) = layer.patch(tile.cell()) else { return Self::default() };
        let label = |&[x, y]: &[u8; 2]| {
            let at = Spot::new(tile.cell() * TILE + IVec2::new(x.into(), y.into()));
            Label { at, next: at, cost: UNKNOWN }
        };
        Self { labels: patch.nodes.iter().map(label).collect(), ends: patch.ends }
    }

    #[inline]
    pub(super) fn sector(&self, sector: Sector) -> &[Label] {
        self.labels.get(self.range(sector)).unwrap_or_default()
    }

    #[inline]
    pub(super) fn sector_mut(&mut self, sector: Sector) -> &mut [Label] {
        let range = self.range(sector);
        self.labels.get_mut(range).unwrap_or_default()
    }

    #[inline]
    fn range(&self, sector: Sector) -> Range<usize> {
        let start = sector.index().checked_sub(1).map_or(0, |before| self.ends[before]);
        start.into()..self.ends[sector.index()].into()
    }
}
