//! The spatial grid: a cache of positions in cell order, in which a run of cells is one span.
//!
//! It has a layer for chunks that have changed lately, and one for those at rest. Large objects are in
//! layers of larger cells, so that they widen no other search. Each layer is cut into bands of lines,
//! and only bands that hold a changed chunk's rows are sorted again.

mod band;
mod cells;
mod chunk;
mod fresh;
mod kernels;
mod neighbor_batch;
mod occupancy;
mod placement;
mod probe;
mod samples;
mod strangers;
mod tag;

use std::ops::ControlFlow;

use phalanx_jobs::Executor;

use self::band::Band;
use self::cells::Cells;
pub(crate) use self::chunk::{GridChunk, Mark, make_room};
pub(crate) use self::kernels::Found;
pub(crate) use self::placement::{Extent, Placement};
pub(crate) use self::probe::Probe;
use self::samples::Samples;
pub(crate) use self::strangers::Lookout;
pub(crate) use self::tag::Tag;
use crate::base::math::{IVec2, Vec2};
use crate::base::{Position, Tick, Ticks, vector};

/// How long a chunk must be unchanged before it moves to the resting layer.
const SETTLING_TIME: Ticks = Ticks(32);

const MOVING: usize = 0;
const RESTING: usize = 1;
/// For each further layer, the radius in map cells that its objects exceed.
const LARGE: [f32; 2] = [8.0, 64.0];
/// The layer of a few new objects, which spares a game that spawns one at a time a rebuild for each.
const FRESH: usize = RESTING + LARGE.len() + 1;

/// The cells of each layer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    cells: [Cells; FRESH + 1],
    scale: f32,
}

impl Layout {
    pub(crate) fn new(map: Vec2, scale: f32, population: usize) -> Self {
        let [large, huge] = LARGE.map(|radius| 2.0 * radius * scale);
        let [fine, large, huge] = [scale, large, huge].map(|it| Cells::new(map, it, population));
        Self { cells: [fine, fine, large, huge, Cells::single()], scale }
    }

    /// The cells of all but large objects.
    pub(crate) fn fine(&self) -> Cells {
        self.cells[RESTING]
    }

    /// The layer that an object rests in.
    fn home(&self, radius: f32) -> usize {
        RESTING + LARGE.iter().filter(|&&least| radius > least * self.scale).count()
    }
}

#[derive(Default)]
struct Layer {
    cells: Cells,
    bands: Vec<Band>,
    stale: Vec<u32>,
    is_empty: bool,
    largest_radius: f32,
    largest_bulge: f32,
    /// The union of all tags, so that a search for what is absent ends at once.
    tags: u32,
}

#[derive(Default)]
pub(crate) struct Grid {
    pub(crate) layout: Layout,
    layers: [Layer; FRESH + 1],
    /// A bit for each layer that is not empty.
    filled: u32,
    /// The union of the layers' tags.
    tags: u32,
    /// The chunks in the moving layer.
    restless: Vec<u32>,
    /// The chunks whose last rows are in the layer [`FRESH`], and a copy of each one's.
    pub(crate) grown: Vec<u32>,
    tails: Vec<GridChunk<()>>,
    samples: Samples,
}

impl Grid {
    /// Starts over with other cells. Every chunk must then be placed again.
    pub(crate) fn reset<T>(&mut self, layout: Layout, chunks: &mut [GridChunk<T>]) {
        (self.layout, self.tags, self.filled) = (layout, 0, 0);
        self.restless.clear();
        self.grown.clear();
        self.samples.clear();
        chunks.iter_mut().for_each(|chunk| chunk.placement.forget());
        for (index, (layer, cells)) in self.layers.iter_mut().zip(layout.cells).enumerate() {
            let roomy = if index <= RESTING { cells.bands_in_use() } else { 0 };
            (layer.cells, layer.bands) = (cells, (0..roomy).map(|_| Band::new(cells)).collect());
            layer.bands.resize_with(cells.bands(), Band::default);
            layer.stale.reserve(cells.bands());
            (layer.is_empty, layer.tags) = (true, 0);
        }
    }

    /// Brings the bands up to date, after the `refreshed` chunks have been published. Those must include
    /// all that have [grown](Self::grown).
    pub(crate) fn update<T: Sync>(
        &mut self,
        chunks: &mut [GridChunk<T>],
        refreshed: &[u32],
        now: Tick,
        executor: &dyn Executor,
        lanes: &mut [()],
    ) {
        if !self.grown.is_empty() {
            self.grown.clear();
            self.rebuild_fresh(executor);
        }
        self.samples.clear();
        let layers = &mut self.layers;
        self.restless.reserve(chunks.len().saturating_sub(self.restless.len()));
        for &index in refreshed {
            let placement = &mut chunks[index as usize].placement;
            if !std::mem::take(&mut placement.changed) {
                continue;
            }
            let was = &mut layers[placement.layer()];
            placement.former_bands().for_each(|band| was.invalidate(band));
            if placement.can_move && !std::mem::replace(&mut placement.moving, true) {
                self.restless.push(index);
            }
            placement.changed_at = now;
            let layer = &mut layers[placement.layer()];
            placement.bands().for_each(|band| layer.invalidate(band));
        }
        self.restless.retain(|&index| {
            let placement = &mut chunks[index as usize].placement;
            placement.moving = now.since(placement.changed_at) < SETTLING_TIME;
            for band in placement.bands().filter(|_| !placement.moving) {
                layers[MOVING].invalidate(band);
                layers[RESTING].invalidate(band);
            }
            placement.moving
        });

        let chunks = &*chunks;
        layers[MOVING].rebuild(self.restless.iter().copied(), chunks, executor, lanes);
        for (home, layer) in layers.iter_mut().enumerate().skip(RESTING) {
            let members = (0..chunks.len() as u32)
                .filter(|&index| chunks[index as usize].placement.layer() == home);
            layer.rebuild(members, chunks, executor, lanes);
        }
        self.sum_up();
    }

    fn sum_up(&mut self) {
        self.tags = self.layers.iter().fold(0, |all, layer| all | layer.tags);
        self.filled =
            self.layers.iter().rev().fold(0, |all, layer| all << 1 | u32::from(!layer.is_empty));
    }

    #[inline(always)]
    fn filled_layers(&self) -> impl Iterator<Item = &Layer> {
        let mut left = self.filled;
        std::iter::from_fn(move || {
            let layer = self.layers.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(layer)
        })
    }

    /// Whether any entry may have one of these bits in its tag.
    #[inline]
    pub(crate) fn has_any(&self, bits: u32) -> bool {
        self.tags & bits != 0
    }

    #[inline(always)]
    fn may_match(&self, probe: &Probe) -> bool {
        probe.may_match(self.tags)
    }

    /// Visits what the probe matches, in no particular order, until told to stop.
    #[inline(always)]
    pub(crate) fn each(
        &self,
        probe: &Probe,
        visit: impl FnMut(Found) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !self.may_match(probe) {
            return ControlFlow::Continue(());
        }
        vector::run(kernels::Each(self, probe, visit))
    }

    /// Hands over the slots of all matches, and the bits of their squared distances, in batches.
    #[inline]
    pub(crate) fn collect(&self, probe: &Probe, take: &mut dyn FnMut(&[u32], &[u32])) {
        if self.may_match(probe) {
            vector::run(kernels::Collect(self, probe, take));
        }
    }

    /// The slot of the nearest match, or the lowest among equals.
    #[inline]
    pub(crate) fn nearest(&self, probe: &Probe) -> Option<u32> {
        self.may_match(probe).then_some(())?;
        let search = |probe: &Probe| vector::run(kernels::Nearest(self, probe));
        // In a crowd, a tenth of a wide circle's area has the answer.
        let close = 1.5 * self.layout.fine().height();
        if probe.radius > 3.0 * close
            && let Some(slot) = search(&probe.narrowed(close))
        {
            return Some(slot);
        }
        search(probe)
    }

    #[inline]
    pub(crate) fn repulsion(&self, probe: &Probe, strength: f32) -> IVec2 {
        vector::run(kernels::Repulsion(self, probe, strength))
    }

    pub(crate) fn repulsions(
        &self,
        points: &[Position],
        radius: f32,
        strength: f32,
        pushes: &mut [IVec2],
    ) {
        vector::run(neighbor_batch::Repulsions { grid: self, points, radius, strength, pushes });
    }
}

impl Layer {
    fn invalidate(&mut self, band: u16) {
        if self.bands[usize::from(band)].invalidate() {
            self.stale.push(band.into());
        }
    }

    fn rebuild<T: Sync>(
        &mut self,
        members: impl Iterator<Item = u32>,
        chunks: &[GridChunk<T>],
        executor: &dyn Executor,
        lanes: &mut [()],
    ) {
        if self.stale.is_empty() {
            return;
        }
        for index in members {
            for &run in chunks[index as usize].placement.runs() {
                self.bands[usize::from(run.band)].offer(index, run);
            }
        }
        self.stale.sort_unstable();
        let cells = self.cells;
        executor.share_picked(lanes, &mut self.bands, &self.stale, |(), _, band| {
            band.rebuild(chunks, cells)
        });
        self.stale.clear();

        (self.is_empty, self.largest_radius, self.largest_bulge, self.tags) = (true, 0.0, 0.0, 0);
        for band in &self.bands {
            self.is_empty &= band.is_empty();
            self.largest_radius = self.largest_radius.max(band.largest_radius);
            self.largest_bulge = self.largest_bulge.max(band.largest_bulge);
            self.tags |= band.all_tags;
        }
    }
}
