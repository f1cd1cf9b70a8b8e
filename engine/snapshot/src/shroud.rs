//! The fog of war, as one team has it.

use glam::Vec2;

use crate::column::{Heading, Health, Id, Position, Team};

/// How much a team knows of a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// It has never seen it.
    Unexplored,
    /// It has seen it, but does not now.
    Explored,
    /// It sees it.
    Visible,
}

/// A structure in the fog, as it was last seen. It may have changed or gone since.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory {
    /// The id that the structure had.
    pub id: Id,
    /// Its template's place in [`Legend::templates`](crate::Legend::templates).
    pub template: u32,
    /// The team that owned the structure.
    pub team: Team,
    /// Where it stood.
    pub position: Position,
    /// Where it faced.
    pub heading: Heading,
    /// The share of its health that it had left.
    pub health: Health,
}

/// A grid of squares from the origin, with what a team knows of each.
#[derive(Clone, Debug, PartialEq)]
pub struct Shroud {
    side: f32,
    counts: [usize; 2],
    cells: Vec<Sight>,
    memories: Vec<Memory>,
}

impl Shroud {
    /// The most squares along one side.
    pub const MAX_CELLS: usize = 512;

    /// Asks `sight` about the centre of each square up to `max`. They are larger than `side` where
    /// there would be more than [`MAX_CELLS`](Self::MAX_CELLS).
    pub fn from_fn(
        max: Vec2,
        side: f32,
        sight: impl FnMut(Vec2) -> Sight,
        memories: Vec<Memory>,
    ) -> Self {
        let side = side.max(max.max_element() / Self::MAX_CELLS as f32);
        let counts =
            max.to_array().map(|it| ((it / side).ceil() as usize).clamp(1, Self::MAX_CELLS));
        let center = |x: usize, y: usize| (Vec2::new(x as f32, y as f32) + 0.5) * side;
        let centers = (0..counts[1]).flat_map(|y| (0..counts[0]).map(move |x| center(x, y)));
        Self { side, counts, cells: centers.map(sight).collect(), memories }
    }

    /// A grid from its [`side`](Self::side), the length of its [`rows`](Self::rows) and their squares,
    /// if those fit together.
    pub fn from_cells(
        side: f32,
        width: usize,
        cells: Vec<Sight>,
        memories: Vec<Memory>,
    ) -> Option<Self> {
        let counts = [width, cells.len().checked_div(width)?];
        let fits = counts.iter().all(|count| (1..=Self::MAX_CELLS).contains(count))
            && cells.len() == counts[0] * counts[1]
            && side.is_finite()
            && side > 0.0;
        fits.then_some(Self { side, counts, cells, memories })
    }

    /// That of the square that holds a place, or else of the nearest.
    pub fn sight(&self, at: Vec2) -> Sight {
        let [x, y] =
            [0, 1].map(|axis| ((at[axis] / self.side) as usize).min(self.counts[axis] - 1));
        self.cells[y * self.counts[0] + x]
    }

    /// The side of a square.
    pub fn side(&self) -> f32 {
        self.side
    }

    /// The squares, in rows from the lowest y.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Sight]> {
        self.cells.chunks(self.counts[0])
    }

    /// What to draw in place of the structures that the fog hides, in id order.
    pub fn memories(&self) -> &[Memory] {
        &self.memories
    }
}
