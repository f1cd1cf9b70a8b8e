//! The tiling noise from which the shaders paint land, water, smoke and fire.

use ash::vk;
use glam::{FloatExt, IVec2, Vec2};

use crate::vulkan::Result;
use crate::vulkan::gpu::{Commands, Image};

const SIDE: u32 = 256;

pub(super) fn image(commands: &mut Commands) -> Result<Image> {
    let texel = |index: u32| {
        let at = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
        let grain = 0.5 + 0.6 * gradient(at, 97, 7) + 0.4 * gradient(at, 43, 8);
        [clouds(at, 10), clouds(at, 20), grain, cells(at, 11)].map(|share| (255.0 * share) as u8)
    };
    let texels: Vec<_> = (0..SIDE * SIDE).map(texel).collect();
    commands.mipmapped(vk::Format::R8G8B8A8_UNORM, [SIDE; 2], &texels)
}

/// A point from 0 to 1 for each cell of a grid that repeats.
fn scatter(cell: IVec2, period: i32, seed: u32) -> Vec2 {
    let [x, y] = cell.to_array().map(|part| part.rem_euclid(period) as u32);
    let mut bits = x | y << 10 | seed << 20;
    for _ in 0..3 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    }
    Vec2::new((bits >> 20) as f32, (bits >> 8 & 0xfff) as f32) / 4096.0
}

/// Smooth bumps around 0, `period` to a side.
fn gradient(at: Vec2, period: i32, seed: u32) -> f32 {
    let at = at * period as f32;
    let (cell, within) = (at.as_ivec2(), at.fract());
    let eased = within * within * (3.0 - 2.0 * within);
    let row = |y| {
        let [left, right] = [0, 1].map(|x| IVec2::new(x, y)).map(|corner| {
            (2.0 * scatter(cell + corner, period, seed) - 1.0).dot(within - corner.as_vec2())
        });
        left.lerp(right, eased.x)
    };
    row(0).lerp(row(1), eased.y)
}

fn clouds(at: Vec2, seed: u32) -> f32 {
    let octaves = [(5, 0.42), (9, 0.3), (19, 0.19), (37, 0.11), (71, 0.06)].into_iter().zip(seed..);
    0.5 + octaves.map(|((period, weight), seed)| weight * gradient(at, period, seed)).sum::<f32>()
}

/// Domes that are 1 at scattered points.
fn cells(at: Vec2, period: i32) -> f32 {
    let at = at * period as f32;
    let around = (0..9).map(|n| at.as_ivec2() + IVec2::new(n % 3 - 1, n / 3 - 1));
    let gaps = around.map(|cell| at.distance(cell.as_vec2() + scatter(cell, period, 30)));
    1.0 - gaps.fold(1.0, f32::min).powf(1.3)
}
