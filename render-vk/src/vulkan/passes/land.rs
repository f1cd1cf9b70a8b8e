//! The GPU's copy of a frame's ground.

use std::sync::Arc;

use ash::vk;
use glam::Vec2;

use super::Scene;
use super::patches::Patches;
use crate::frame::{Cover, Frame, Ground};
use crate::vulkan::Result;
use crate::vulkan::gpu::{Commands, Image, ImageKind};

/// How far crags rise above the given height, at most. `ground.wgsl` shapes them.
const CRAG_HEIGHT: f32 = 50.0;
/// How far from a shore water is at its deepest, and from its foot a cliff at its highest.
const SHELF: f32 = 30.0;

pub(super) struct Land {
    pub heights: Image,
    pub cover: Image,
    pub min: Vec2,
    pub step: Vec2,
    /// The heights of its lowest and highest points.
    pub relief: [f32; 2],
    /// Whether it is all open, and of one height.
    pub is_level: bool,
    source: Option<Arc<Ground>>,
}

impl Land {
    pub(super) fn new(commands: &mut Commands, frame: &Frame) -> Result<Self> {
        let endless = Ground::flat(Vec2::splat(-1e6), Vec2::splat(1e6));
        let ground = frame.ground.as_deref().unwrap_or(&endless);
        let ([min, max], counts, samples) = (ground.bounds(), ground.counts(), ground.samples());
        let size = counts.map(|count| count as u32);
        let step = (max - min) / Vec2::from(size.map(|count| count as f32 - 1.0));

        let heights: Vec<f32> = samples.iter().map(|sample| sample.0).collect();
        let lowest = heights.iter().copied().fold(f32::MAX, f32::min);
        let highest = heights.iter().copied().fold(f32::MIN, f32::max);
        let is_open = samples.iter().all(|sample| matches!(sample.1, Cover::Open | Cover::Rough));

        // Covers come in cells, so they are blurred to round the corners off.
        let share = |cover: Cover, reach: f32| {
            let shares = samples.iter().map(|sample| f32::from(u8::from(sample.1 == cover)));
            blur(
                shares.collect(),
                counts[0],
                (reach / step.max_element()).round().min(64.0) as usize,
            )
        };
        let parts = [
            (Cover::Cliff, 6.0),
            (Cover::Water, 6.0),
            (Cover::Water, SHELF),
            (Cover::Cliff, SHELF),
        ];
        let mut parts = parts.map(|(cover, reach)| share(cover, reach));
        // Rough ground is as bare as that at the foot of a cliff.
        parts[3]
            .iter_mut()
            .zip(share(Cover::Rough, 6.0))
            .for_each(|(bare, rough)| *bare = bare.max(rough));
        let cover: Vec<_> = (0..samples.len())
            .map(|index| parts.each_ref().map(|part| (255.0 * part[index]) as u8))
            .collect();

        let image = |format| Image::new(commands.gpu(), ImageKind::Texture, format, size);
        let land = Self {
            heights: image(vk::Format::R32_SFLOAT)?,
            cover: image(vk::Format::R8G8B8A8_UNORM)?,
            min,
            step,
            relief: [lowest, highest + if is_open { 0.0 } else { CRAG_HEIGHT }],
            is_level: is_open && lowest == highest,
            source: frame.ground.clone(),
        };
        commands.paint(&land.heights, [[0; 2], size], &heights)?;
        commands.paint(&land.cover, [[0; 2], size], &cover)?;
        Ok(land)
    }

    pub(super) fn is_of(&self, frame: &Frame) -> bool {
        self.source.as_ref().map(Arc::as_ptr) == frame.ground.as_ref().map(Arc::as_ptr)
    }

    pub(super) fn patches(
        &self,
        commands: &mut Commands,
        scene: &Scene,
        cell_pixels: f32,
    ) -> Result<Patches> {
        Patches::new(commands, self, scene, cell_pixels)
    }
}

/// The mean within `reach` samples, along rows and then along columns.
fn blur(mut grid: Vec<f32>, mut width: usize, reach: usize) -> Vec<f32> {
    for _ in 0..2 {
        let height = grid.len() / width;
        let mut turned = vec![0.0; grid.len()];
        for (y, row) in grid.chunks(width).enumerate() {
            for x in 0..width {
                let window = &row[x.saturating_sub(reach)..(x + reach + 1).min(width)];
                turned[x * height + y] = window.iter().sum::<f32>() / window.len() as f32;
            }
        }
        (grid, width) = (turned, height);
    }
    grid
}
