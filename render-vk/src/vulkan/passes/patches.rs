//! Covers the land in view with squares, whose cells all look about the same size.

use glam::{Vec2, Vec3, Vec4};

use super::{Land, Scene};
use crate::vulkan::Result;
use crate::vulkan::gpu::{Commands, Span};

/// Along a patch's side, as in `ground.wgsl`.
const CELLS: u32 = 16;
/// Finer cells would show no more of the crags.
const LEAST_CELL: f32 = 4.0;
const MAX_PATCHES: usize = 4096;

pub(super) struct Patches {
    squares: Span,
    count: u32,
    indices: Span,
}

/// The quads along a patch's side, with the skirt around it.
const QUADS: u32 = CELLS + 2;

impl Patches {
    /// `cell_pixels` is how wide a cell may look, in the target's pixels.
    pub(super) fn new(
        commands: &mut Commands,
        land: &Land,
        scene: &Scene,
        cell_pixels: f32,
    ) -> Result<Self> {
        let squares = squares(land, scene, cell_pixels);
        let corners = (0..QUADS * QUADS).map(|quad| quad + quad / QUADS);
        let indices = corners
            .flat_map(|first| [0, 1, QUADS + 1, QUADS + 1, 1, QUADS + 2].map(|step| first + step));
        Ok(Self {
            squares: commands.stage(&squares)?,
            count: squares.len() as u32,
            indices: commands.stage(&indices.collect::<Vec<_>>())?,
        })
    }

    /// Draws them with the bound pipeline.
    pub(super) fn draw(&self, commands: &mut Commands) {
        commands
            .vertices(self.squares)
            .indices(self.indices)
            .draw_indexed(6 * QUADS * QUADS, self.count);
    }
}

/// The least corner and the side of each leaf of a quadtree, which is fixed to the world so that
/// vertices do not swim as the camera pans.
fn squares(land: &Land, scene: &Scene, cell_pixels: f32) -> Vec<[f32; 3]> {
    let eye = Vec3::from(scene.eye);
    let quarters = |corner: Vec2, side: f32| {
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| (corner + step * side, side))
    };
    // Far enough for the haze to hide the edge.
    let root = (100.0 * scene.distance + 30_000.0).log2().ceil().exp2();
    let mut open = quarters(((eye.truncate() / root).round() - 1.0) * root, root).to_vec();
    let mut leaves = Vec::new();
    let cell_pixels = if land.is_level { 30.0 * cell_pixels } else { cell_pixels };
    while let Some((corner, side)) = open.pop().filter(|_| leaves.len() < MAX_PATCHES) {
        let (min, max) = (corner.extend(land.relief[0]), (corner + side).extend(land.relief[1]));
        // A crag just out of view may cast a shadow into it.
        let margin = 2.0 * (max.z - min.z) + 2.0;
        let reaches = |plane: Vec4| {
            let farthest = Vec3::select(plane.truncate().cmpgt(Vec3::ZERO), max, min);
            plane.dot(farthest.extend(1.0)) > -margin
        };
        if !scene.sides.map(Vec4::from).into_iter().all(reaches) {
            continue;
        }
        let (cell, distance) = (side / CELLS as f32, eye.distance(eye.max(min).min(max)));
        if cell > LEAST_CELL && cell * scene.focal_length > cell_pixels * distance {
            open.extend(quarters(corner, 0.5 * side));
        } else {
            leaves.push([corner.x, corner.y, side]);
        }
    }
    leaves
}
