//! The images that have the target's size, and the passes that take light from them to it.

use ash::vk;

use super::{OutputPipelines, Pipelines};
use crate::vulkan::gpu::{Attachment, Commands, DEPTH, Filter, HDR, Image, ImageKind, Pipeline};
use crate::vulkan::{Result, Target};

const BLOOM_LEVELS: u32 = 5;

pub(super) struct RenderTargets {
    samples: Option<Image>,
    depth: Image,
    /// The scene, and then its bloom at ever smaller sizes.
    levels: Vec<Image>,
}

impl RenderTargets {
    pub(super) fn new(
        commands: &Commands,
        size: [u32; 2],
        samples: vk::SampleCountFlags,
    ) -> Result<Self> {
        let gpu = commands.gpu();
        let drawn = |format| Image::new(gpu, ImageKind::Samples(samples), format, size);
        let level = |level: u32| {
            Image::new(gpu, ImageKind::Canvas, HDR, size.map(|side| side.div_ceil(1 << level)))
        };
        Ok(Self {
            samples: (samples != vk::SampleCountFlags::TYPE_1).then(|| drawn(HDR)).transpose()?,
            depth: drawn(DEPTH)?,
            levels: (0..=BLOOM_LEVELS).map(level).collect::<Result<_>>()?,
        })
    }

    pub(super) fn size(&self) -> [u32; 2] {
        self.depth.size
    }

    pub(super) fn scene(&self, clear: [f32; 4]) -> Attachment<'_> {
        Attachment::Scene {
            color: &self.levels[0],
            samples: self.samples.as_ref(),
            depth: &self.depth,
            clear,
        }
    }

    /// Halves what is bright again and again, and then blends each level into the one above.
    pub(super) fn bloom(&self, commands: &mut Commands, pipelines: &Pipelines) -> Result<()> {
        let mut step = |pipeline: &Pipeline, from: usize, to: usize| {
            commands.bind_pictures([&self.levels[from]; 2], Filter::Clamped)?;
            commands.render(Attachment::Canvas(&self.levels[to]), |commands| {
                commands.bind(pipeline).arguments([to as u32, 0, 0, 0]).draw(3, 1);
                Ok(())
            })
        };
        let last = BLOOM_LEVELS as usize;
        (1..=last).try_for_each(|level| step(&pipelines.bloom_down, level - 1, level))?;
        (1..last).rev().try_for_each(|level| step(&pipelines.bloom_up, level + 1, level))
    }

    /// Maps the light to the target's range, and lets `draw` add what goes over it.
    pub(super) fn finish(
        &self,
        commands: &mut Commands,
        finishing: &OutputPipelines,
        target: &Target,
        draw: impl FnOnce(&mut Commands) -> Result<()>,
    ) -> Result<()> {
        commands.bind_pictures([&self.levels[0], &self.levels[1]], Filter::Clamped)?;
        commands.render(Attachment::Target(target), |commands| {
            commands
                .bind(&finishing.tone_map)
                .arguments([finishing.is_linear(), 0, 0, 0])
                .draw(3, 1);
            draw(commands)
        })
    }
}
