//! Smooth random hills, from integer hashing and plain arithmetic.

use phalanx_core::prelude::*;
use phalanx_ecs::state::mix;

/// A field of numbers from 0 to 1, most of them near the middle.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    pub(super) seed: u64,
    /// About how far apart its hills are.
    pub(super) spacing: f32,
}

impl Noise {
    pub(super) fn at(self, at: Vec2) -> f32 {
        // The two grids are turned, so that no shape runs along the axes.
        let coarse = Vec2::new(0.8, 0.6).rotate(at / self.spacing);
        0.75 * self.lattice(coarse) + 0.25 * self.lattice(Vec2::new(0.7, 2.4).rotate(coarse) + 99.0)
    }

    fn lattice(self, at: Vec2) -> f32 {
        let (cell, share) = (at.floor().as_ivec2(), at - at.floor());
        let share = share * share * (3.0 - 2.0 * share);
        let [a, b, c, d] = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|to| {
            let [x, y] = (cell + to).to_array().map(|it| u64::from(it as u32));
            (mix(self.seed ^ (x << 32 | y)) >> 40) as f32 / (1 << 24) as f32
        });
        let (low, high) = (a + (b - a) * share.x, c + (d - c) * share.x);
        low + (high - low) * share.y
    }
}
