//! Which cells are connected, so that no search looks for a way that is not there.

use std::sync::Arc;

use glam::IVec2;

use crate::block::Block;
use crate::cells::rectangle;
use crate::union_find::UnionFind;

/// Cells that are all connected. It can be compared with others until the grid changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region(u32);

impl Region {
    /// Its number among the grid's regions, from 0.
    pub fn index(self) -> u32 {
        self.0
    }
}

/// The parts of all blocks, joined where they meet.
pub(crate) struct Regions {
    /// The number of each block's first part.
    firsts: Vec<usize>,
    of_part: Vec<u32>,
    /// For each region, the lowest and the highest block of a rectangle that holds it.
    bounds: Vec<[IVec2; 2]>,
}

impl Regions {
    /// `size` is in blocks.
    pub(crate) fn new(size: IVec2, blocks: &[Arc<Block>]) -> Self {
        let (mut firsts, mut count) = (Vec::with_capacity(blocks.len()), 0);
        for block in blocks {
            firsts.push(count);
            count += block.parts;
        }
        let mut joined = UnionFind::new(count);
        for (index, block) in blocks.iter().enumerate() {
            // The sides of the grid have no portals.
            for (axis, next) in [index + 1, index + size.x as usize].into_iter().enumerate() {
                let Some(other) = blocks.get(next) else { continue };
                let pairs = block.exits[axis][1].iter().zip(&other.exits[axis][0]);
                let different = if block.parts * other.parts == 1 { 1 } else { usize::MAX };
                for (&own, &its) in pairs.take(different) {
                    joined.join(firsts[index] + usize::from(own), firsts[next] + usize::from(its));
                }
            }
        }
        let (of_part, count) = joined.into_sets();
        let (mut bounds, mut regions) = (vec![[IVec2::MAX, IVec2::MIN]; count], of_part.iter());
        for (place, block) in rectangle(IVec2::ZERO, size - 1).zip(blocks) {
            for &region in regions.by_ref().take(block.parts) {
                let [low, high] = bounds[region as usize];
                bounds[region as usize] = [low.min(place), high.max(place)];
            }
        }
        Self { firsts, of_part, bounds }
    }

    #[inline]
    pub(crate) fn of(&self, block: usize, part: usize) -> Region {
        Region(self.of_part[self.firsts[block] + part])
    }

    pub(crate) fn bounds(&self, region: Region) -> Option<[IVec2; 2]> {
        self.bounds.get(region.0 as usize).copied()
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&*self.firsts) + size_of_val(&*self.of_part) + size_of_val(&*self.bounds)
    }
}
