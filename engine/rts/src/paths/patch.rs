//! One tile of the map as a movement class finds it: where it can be, the nodes, and what is
//! connected.

use phalanx_core::prelude::*;

use super::sector::{SECTOR, SECTORS};
use crate::map::{Area, Cells, Plane, TILE};
use crate::model::MovementClass;

const SIDE: usize = TILE as usize;

/// The open cells of a tile and of a rim of one cell around it. Bit 1 of row 1 is the tile's
/// origin.
#[derive(PartialEq)]
pub(super) struct Window([u64; SIDE + 2]);

impl Window {
    const ROW: u64 = (1 << (SIDE + 2)) - 1;
    pub(super) const CLEAR: Self = Self([Self::ROW; _]);

    /// A cell is open if the square of `width` cells that has it as its lowest corner is passable.
    pub(crate) fn new(
        cells: &Cells,
        movement_class: MovementClass,
        width: i32,
        tile: IVec2,
    ) -> Self {
        let mut rows = [0; 2 * SIDE];
        for (row, y) in rows.iter_mut().zip(-1..TILE + width) {
            let word =
                |dx| u64::from(cells.passable(movement_class, tile.x + dx, tile.y * TILE + y));
            let passable = word(-1) >> (SIDE - 1) | word(0) << 1 | word(1) << (SIDE + 1);
            *row = (0..width).fold(Self::ROW, |open, shift| open & passable >> shift);
        }
        Self(std::array::from_fn(|y| rows[y..][..width as usize].iter().fold(!0, |a, b| a & b)))
    }

    /// The cells that lie diagonally off a corner of what is closed. Shortest paths turn only
    /// there.
    fn corners(&self, y: usize) -> u32 {
        let row = self.0[y + 1];
        let off = |other: u64| other & ((row << 1 & !(other << 1)) | (row >> 1 & !(other >> 1)));
        ((row & (off(self.0[y]) | off(self.0[y + 2]))) >> 1) as u32
    }

    /// The middle of each way into the sectors to the east and the north.
    fn doors(&self, origin: IVec2) -> impl Iterator<Item = IVec2> {
        let is_open = |cell: IVec2| self.0[cell.y as usize + 1] >> (cell.x + 1) & 1 == 1;
        [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)].into_iter().flat_map(move |(out, along)| {
            let edge = move |step| origin + out * (SECTOR - 1) + along * step;
            let ways = (0..SECTOR).filter(|&step| is_open(edge(step)) && is_open(edge(step) + out));
            runs(ways.map(|step| 1 << step).sum()).map(move |(from, to)| edge((from + to) / 2))
        })
    }
}

pub(super) struct Patch {
    pub(super) open: Plane,
    pub(super) is_clear: bool,
    /// Counted from the tile's origin, sector by sector.
    pub(super) nodes: Vec<[u8; 2]>,
    /// Where each sector's nodes end.
    pub(super) ends: [u16; SECTORS],
    /// How many sets of open cells it has that are not connected within it.
    pub(super) parts: u16,
    /// The part of each cell, if there is more than one.
    part_of: Vec<u16>,
    /// Which cells are open down its west side and its east side.
    pub(super) sides: [u32; 2],
}

impl Patch {
    pub(crate) fn new(window: &Window) -> Self {
        let open: Plane = std::array::from_fn(|y| (window.0[y + 1] >> 1) as u32);
        let side = |x: usize| (0..SIDE).map(|y| (open[y] >> x & 1) << y).sum();
        let mut patch = Self {
            open,
            is_clear: open == [!0; SIDE],
            nodes: Vec::new(),
            ends: [0; SECTORS],
            parts: 0,
            part_of: Vec::new(),
            sides: [side(0), side(SIDE - 1)],
        };
        patch.place_nodes(window);
        patch.find_parts();
        patch
    }

    /// The part of an open cell, of the map or of the tile.
    #[inline]
    pub(super) fn part(&self, cell: IVec2) -> u32 {
        let cell = cell & (TILE - 1);
        self.part_of.get((cell.y * TILE + cell.x) as usize).map_or(0, |&part| part.into())
    }

    fn place_nodes(&mut self, window: &Window) {
        let mut marks: Plane = std::array::from_fn(|y| window.corners(y));
        let sectors = Area::new(IVec2::ZERO, IVec2::splat(TILE / SECTOR)).cells();
        for (end, origin) in self.ends.iter_mut().zip(sectors.map(|sector| sector * SECTOR)) {
            window.doors(origin).for_each(|door| marks[door.y as usize] |= 1 << door.x);
            let cells = Area::new(origin, origin + SECTOR).cells();
            let marked = cells.filter(|cell| marks[cell.y as usize] >> cell.x & 1 == 1);
            self.nodes.extend(marked.map(|cell| [cell.x as u8, cell.y as u8]));
            *end = self.nodes.len() as u16;
        }
    }

    fn find_parts(&mut self) {
        let mut left = self.open;
        while let Some(first) = left.iter().position(|&row| row != 0) {
            let part = flood(&left, first);
            if self.parts > 0 {
                self.part_of.resize(SIDE * SIDE, 0);
                for (cells, &row) in self.part_of.chunks_mut(SIDE).zip(&part) {
                    runs(row).for_each(|(a, b)| cells[a as usize..=b as usize].fill(self.parts));
                }
            }
            left.iter_mut().zip(part).for_each(|(left, part)| *left &= !part);
            self.parts += 1;
        }
    }
}

/// The cells that are connected to the first of a row.
fn flood(open: &Plane, first: usize) -> Plane {
    // A carry runs from each seed to the end of its run.
    let upwards = |open: u32, seeds: u32| open & ((open ^ open.wrapping_add(seeds)) | seeds);
    let spread = |open: u32, seeds: u32| {
        upwards(open, seeds) | upwards(open.reverse_bits(), seeds.reverse_bits()).reverse_bits()
    };
    let mut part = Plane::default();
    part[first] = spread(open[first], 1 << open[first].trailing_zeros());
    loop {
        let before = part;
        let (north, south) = ((1..SIDE).map(|y| (y, y - 1)), (1..SIDE).rev().map(|y| (y - 1, y)));
        for (y, from) in north.chain(south) {
            let seeds = part[from] & open[y] & !part[y];
            if seeds != 0 {
                part[y] |= spread(open[y], seeds);
            }
        }
        if part == before {
            return part;
        }
    }
}

/// The first and the last bit of each run of ones.
#[inline]
pub(super) fn runs(mut bits: u32) -> impl Iterator<Item = (i32, i32)> {
    std::iter::from_fn(move || {
        let first = (bits != 0).then(|| bits.trailing_zeros())?;
        let length = (bits >> first).trailing_ones();
        bits &= bits.wrapping_add(1 << first);
        Some((first as i32, (first + length - 1) as i32))
    })
}
