//! Trips across a grid, and the pathfinders that are timed on them.

pub mod grid_peers;
pub mod navmesh;
mod workload;

use phalanx_nav::{Grid, IVec2, Searcher};

pub use self::workload::Workload;

/// Answers a trip with the length of a whole path that it has found, in cells.
pub type Query<'a> = Box<dyn FnMut(IVec2, IVec2) -> Option<f32> + 'a>;

/// Does all that a pathfinder does ahead of its queries.
pub type Build = for<'a> fn(&'a Workload) -> Query<'a>;

pub fn ours(workload: &Workload) -> Query<'_> {
    let grid = Grid::from_cells(workload.size, |cell| workload.is_open(cell));
    (0..grid.pieces()).for_each(|piece| grid.prepare(piece));
    let mut searcher = Searcher::default();
    Box::new(move |from, to| Some(length(searcher.find(&grid, from, to)?.iter().copied())))
}

fn length(mut cells: impl Iterator<Item = IVec2>) -> f32 {
    let mut before = cells.next().unwrap_or_default();
    cells.map(|cell| (std::mem::replace(&mut before, cell) - cell).as_vec2().length()).sum()
}
