//! What the grid knows of one chunk of rows.

use phalanx_ecs::CHUNK_ROWS;

use super::{Placement, Tag};
use crate::base::Position;

/// The marks of a chunk's rows and their places in the grid, with data that the grid does not read.
#[derive(Default)]
pub(crate) struct GridChunk<Extra> {
    pub(crate) marks: Vec<Mark>,
    pub(crate) extra: Extra,
    pub(crate) placement: Placement,
}

/// Grows in large steps up to a whole chunk, so that a steady world stops allocating.
pub(crate) fn make_room<T>(items: &mut Vec<T>, rows: usize) {
    if items.capacity() < rows {
        let room = if rows <= CHUNK_ROWS / 16 { CHUNK_ROWS / 16 } else { CHUNK_ROWS };
        items.reserve_exact(room - items.len());
    }
}

/// What nearly every look at an object wants, in a quarter of a cache line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    pub(crate) position: Position,
    pub(crate) tag: Tag,
}
