//! The layer of new objects.

use phalanx_jobs::Executor;

use super::{Cells, Extent, FRESH, Grid, GridChunk, Layout};
use crate::base::ObjectId;

/// Every search goes through the whole layer, so it holds no more than this.
const MOST: usize = 128;

impl Grid {
    /// Takes in the rows that a chunk has gained since it was placed, whose others must be as they were.
    /// It tells whether there is room. If there is not, the grid needs an [update](Self::update).
    pub(crate) fn add_tail<T>(
        &mut self,
        number: u32,
        chunk: &GridChunk<T>,
        ids: &[ObjectId],
        extent: Extent,
    ) -> bool {
        let placed = chunk.placement.slots.len();
        let position = match self.grown.iter().position(|&it| it == number) {
            Some(position) => position,
            None if placed == ids.len() => return true,
            None => {
                self.grown.push(number);
                self.grown.len() - 1
            }
        };
        self.tails.resize_with(self.tails.len().max(self.grown.len()), GridChunk::default);
        let GridChunk { marks, placement, .. } = &mut self.tails[position];
        chunk.marks[placed..].clone_into(marks);
        let layout = Layout { cells: [Cells::single(); _], ..self.layout };
        placement.update((extent, false), marks, Some(&ids[placed..]), &layout);
        self.tails[..self.grown.len()].iter().map(|it| it.marks.len().max(1)).sum::<usize>() <= MOST
    }

    /// Must follow [`add_tail`](Self::add_tail) before any search.
    pub(crate) fn rebuild_fresh(&mut self, executor: &dyn Executor) {
        self.samples.clear();
        self.layers[FRESH].invalidate(0);
        self.layers[FRESH].rebuild(0..self.grown.len() as u32, &self.tails, executor, &mut [()]);
        self.sum_up();
    }
}
