//! The sets of a tile's open cells that are connected within it.

use glam::IVec2;

use crate::bitmap::runs;
use crate::cells::{Plane, SIDE, TILE};

pub(crate) struct Parts {
    pub(crate) count: u16,
    /// The part of each cell, if there is more than one.
    of_cell: Vec<u16>,
}

impl Parts {
    pub(super) fn new(mut left: Plane) -> Self {
        let mut parts = Self { count: 0, of_cell: Vec::new() };
        while let Some(first) = left.iter().position(|&row| row != 0) {
            let part = flood(&left, first);
            if parts.count > 0 {
                parts.of_cell.resize(SIDE * SIDE, 0);
                for (cells, &row) in parts.of_cell.chunks_mut(SIDE).zip(&part) {
                    runs(row).for_each(|(a, b)| cells[a as usize..=b as usize].fill(parts.count));
                }
            }
            left.iter_mut().zip(part).for_each(|(left, part)| *left &= !part);
            parts.count += 1;
        }
        parts
    }

    /// The part of an open cell, of the grid or of the tile.
    #[inline]
    pub(crate) fn of(&self, cell: IVec2) -> u16 {
        let cell = cell & (TILE - 1);
        self.of_cell.get((cell.y * TILE + cell.x) as usize).copied().unwrap_or(0)
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&*self.of_cell)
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

impl Parts {
    pub(crate) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.of_cell)
    }
}
