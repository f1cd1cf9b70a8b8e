//! The time of hooks, by where their objects stand. Nothing here can affect a result.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::{Visit, columns};
use crate::base::math::Vec2;

/// The most squares along one side of the map.
const MOST_SQUARES: f32 = 128.0;
/// The side of the smallest square, in map cells.
const FEWEST_CELLS: f32 = 4.0;

/// The time that updates, other hooks and finding contacts took in each square of the map, summed
/// over all threads. The squares start at the origin, and what is off the map counts in the nearest.
#[derive(Debug)]
pub struct TimeMap {
    side: f32,
    counts: [usize; 2],
    nanos: Vec<AtomicU64>,
}

impl TimeMap {
    pub(crate) fn new(map: Vec2, cell: f32) -> Self {
        let side = (FEWEST_CELLS * cell).max(map.max_element() / MOST_SQUARES);
        let counts = map.to_array().map(|length| ((length / side).ceil() as usize).max(1));
        let nanos = (0..counts[0] * counts[1]).map(|_| AtomicU64::new(0)).collect();
        Self { side, counts, nanos }
    }

    /// The side of a square.
    pub fn side(&self) -> f32 {
        self.side
    }

    /// How many squares there are along x and along y.
    pub fn counts(&self) -> [usize; 2] {
        self.counts
    }

    /// The time of each square, in rows from the lowest y.
    pub fn times(&self) -> impl ExactSizeIterator<Item = Duration> {
        self.nanos.iter().map(|nanos| Duration::from_nanos(nanos.load(Ordering::Relaxed)))
    }

    fn add(&self, at: Vec2, nanos: u64) {
        let [x, y] =
            [0, 1].map(|axis| ((at[axis] / self.side) as usize).min(self.counts[axis] - 1));
        self.nanos[y * self.counts[0] + x].fetch_add(nanos, Ordering::Relaxed);
    }
}

impl Visit<'_> {
    /// Shares some time out among the places of some rows, if a map of it is being made.
    #[inline]
    pub(crate) fn map_time(&self, rows: std::ops::Range<usize>, nanos: u64) {
        if let Some(map) = &self.scene.profiler.time_map {
            self.add_to_map(map, rows, nanos);
        }
    }

    #[cold]
    fn add_to_map(&self, map: &TimeMap, rows: std::ops::Range<usize>, nanos: u64) {
        let places = self.read(columns::POSITION).get(rows).unwrap_or_default();
        places.iter().for_each(|at| map.add(at.xy(), nanos / places.len() as u64));
    }
}
