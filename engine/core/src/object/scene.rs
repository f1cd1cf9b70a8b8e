//! The part of a simulation that hooks share.

use std::sync::Arc;

use super::{ChunkDirectory, Content, FrozenChunk, Profiler};
use crate::base::math::Vec2;
use crate::base::{Teams, Tick};
use crate::grid::Grid;

/// What all hooks may read while they run.
pub(crate) struct Scene {
    pub(crate) content: Arc<Content>,
    pub(crate) tick: Tick,
    pub(crate) seed: u64,
    pub(crate) map_size: Vec2,
    pub(crate) teams: Teams,
    pub(crate) directory: ChunkDirectory,
    /// The published copy of each chunk, by chunk number.
    pub(crate) frozen: Vec<FrozenChunk>,
    pub(crate) grid: Grid,
    /// Counts the serial and parallel stretches of a tick, for ordering what they send.
    pub(crate) pass: u32,
    pub(crate) pass_key: u64,
    /// For each kind of event, whether hooks build it.
    pub(crate) recording: Vec<bool>,
    pub(crate) profiler: Profiler,
}
