//! Which cells are open, and which lines are clear.

use glam::IVec2;

use crate::bitmap::Bitmap;

/// The side of a tile, in cells.
pub const TILE: i32 = 32;
pub(crate) const SIDE: usize = TILE as usize;

/// A word for each row of a tile, with bit 0 for the lowest x.
pub type Plane = [u32; SIDE];

/// The open cells, by rows and again by columns, so that a line of any slope meets long runs.
#[derive(Clone)]
pub(crate) struct Cells {
    /// In whole tiles.
    size: IVec2,
    rows: Bitmap,
    columns: Bitmap,
}

impl Cells {
    /// All closed.
    pub(crate) fn new(tiling: IVec2) -> Self {
        let size = tiling * TILE;
        Self { size, rows: Bitmap::new(size.x, size.y), columns: Bitmap::new(size.y, size.x) }
    }

    #[inline]
    pub(crate) fn contains(&self, cell: IVec2) -> bool {
        cell.x.cast_unsigned() < self.size.x as u32 && cell.y.cast_unsigned() < self.size.y as u32
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: IVec2) -> bool {
        self.contains(cell) && self.rows.get(cell.x, cell.y)
    }

    /// Whether every cell that the line between two centres touches is open.
    #[inline]
    pub(crate) fn sees(&self, from: IVec2, to: IVec2) -> bool {
        self.contains(from) && self.contains(to) && self.closed_on_line(from, to).is_none()
    }

    /// Some closed cell that the line between the centres of two cells of the grid touches.
    #[inline]
    pub(crate) fn closed_on_line(&self, from: IVec2, to: IVec2) -> Option<IVec2> {
        let span = (to - from).abs();
        let is_steep = span.y > span.x;
        let bitmap = if is_steep { &self.columns } else { &self.rows };
        let turn = |[x, y]: [i32; 2]| if is_steep { [y, x] } else { [x, y] };
        bitmap.zero_on_line(turn(from.into()), turn(to.into())).map(|cell| turn(cell).into())
    }

    /// The 32 cells from this one towards higher x, which is a multiple of 32.
    #[inline]
    pub(crate) fn row(&self, first: IVec2) -> u32 {
        if self.contains(first) { self.rows.word(first.x, first.y) } else { 0 }
    }

    /// The 32 cells from this one towards higher y, which is a multiple of 32.
    #[inline]
    pub(crate) fn column(&self, first: IVec2) -> u32 {
        if self.contains(first) { self.columns.word(first.y, first.x) } else { 0 }
    }

    pub(crate) fn plane(&self, origin: IVec2) -> Plane {
        std::array::from_fn(|y| self.row(origin + IVec2::Y * y as i32))
    }

    pub(crate) fn set_plane(&mut self, origin: IVec2, plane: &Plane) {
        for (step, (&row, column)) in (0..).zip(plane.iter().zip(transposed(*plane))) {
            self.rows.set_word(origin.x, origin.y + step, row);
            self.columns.set_word(origin.y, origin.x + step, column);
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.rows.memory() + self.columns.memory()
    }
}

/// Swaps the two quarters off the diagonal, and then does so within each quarter.
fn transposed(mut plane: Plane) -> Plane {
    let masks = [0x0000_ffff, 0x00ff_00ff, 0x0f0f_0f0f, 0x3333_3333, 0x5555_5555];
    for (half, low) in [16, 8, 4, 2, 1].into_iter().zip(masks) {
        for y in (0..SIDE).filter(|y| y & half == 0) {
            let differing = (plane[y] >> half ^ plane[y + half]) & low;
            plane[y] ^= differing << half;
            plane[y + half] ^= differing;
        }
    }
    plane
}

/// The points from `min` to `max`, both included, row by row.
pub(crate) fn rectangle(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..max.y + 1).flat_map(move |y| (min.x..max.x + 1).map(move |x| IVec2::new(x, y)))
}

impl Cells {
    pub(crate) fn heap_bytes(&self) -> usize {
        self.rows.heap_bytes() + self.columns.heap_bytes()
    }
}
