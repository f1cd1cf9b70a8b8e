//! Which cells of a layer are connected, so that no search looks for a way that is not there.

use std::sync::Arc;

use phalanx_core::prelude::*;

use super::patch::{Patch, runs};
use crate::map::{Area, TILE};

/// Cells that are all connected. Its number is good until the map changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Region(u32);

/// The parts of all tiles, joined where they meet.
pub(super) struct Regions {
    across: i32,
    /// The number of each tile's first part.
    firsts: Vec<u32>,
    /// For each part, the lowest that it is connected to.
    roots: Vec<u32>,
    /// For each root, a rectangle of tiles that holds its region.
    tiles: Vec<Area>,
}

impl Regions {
    pub(crate) fn new(tiling: IVec2, patches: &[Arc<Patch>]) -> Self {
        let (mut firsts, mut tiles) = (Vec::new(), Vec::new());
        let whole = Area::new(IVec2::ZERO, tiling);
        let patch_at = |tile: IVec2| {
            whole.contains(tile).then(|| &patches[(tile.y * tiling.x + tile.x) as usize])
        };
        for (tile, patch) in whole.cells().zip(patches) {
            firsts.push(tiles.len() as u32);
            tiles.extend(std::iter::repeat_n(Area::new(tile, tile + 1), patch.parts.into()));
        }
        let roots = (0..tiles.len() as u32).collect();
        let mut all = Self { across: tiling.x, firsts, roots, tiles };
        for (tile, patch) in whole.cells().zip(patches) {
            for (out, along) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
                let Some(next) = patch_at(tile + out) else { continue };
                let ways = match out {
                    IVec2::X => patch.sides[1] & next.sides[0],
                    _ => patch.open[TILE as usize - 1] & next.open[0],
                };
                for cell in runs(ways).map(|(first, _)| along * first) {
                    let own = all.number(tile, patch.part(cell - out));
                    all.join(own, all.number(tile + out, next.part(cell)));
                }
            }
        }
        // A parent is never above its child, so it is final by the time that the child's turn
        // comes.
        for part in 0..all.roots.len() {
            let root = all.roots[all.roots[part] as usize];
            all.roots[part] = root;
            all.tiles[root as usize] = all.tiles[root as usize].union(all.tiles[part]);
        }
        all
    }

    #[inline]
    pub(super) fn of(&self, tile: IVec2, part: u32) -> Region {
        Region(self.roots[self.number(tile, part)])
    }

    pub(super) fn tiles(&self, region: Region) -> Area {
        self.tiles[region.0 as usize]
    }

    #[inline]
    fn number(&self, tile: IVec2, part: u32) -> usize {
        (self.firsts[(tile.y * self.across + tile.x) as usize] + part) as usize
    }

    fn join(&mut self, a: usize, b: usize) {
        let [a, b] = [a, b].map(|mut part| {
            while self.roots[part] as usize != part {
                self.roots[part] = self.roots[self.roots[part] as usize];
                part = self.roots[part] as usize;
            }
            part
        });
        self.roots[a.max(b)] = a.min(b) as u32;
    }
}
