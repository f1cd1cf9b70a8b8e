//! The images that the scene is drawn in, and the passes that take its light to the target.

use ash::vk;

use super::pipelines::mapped_format;
use super::{OutputPipelines, Pipelines};
use crate::vulkan::gpu::{Attachment, Commands, DEPTH, Filter, HDR, Image, ImageKind, Pipeline};
use crate::vulkan::quality::Settings;
use crate::vulkan::{Result, Target};

const BLOOM_LEVELS: u32 = 5;

pub(super) struct RenderTargets {
    samples: Option<Image>,
    depth: Image,
    /// The scene, and then its bloom at ever smaller sizes.
    levels: Vec<Image>,
    /// A scene that is smaller than the target is tone mapped here, so that fewer pixels pay for it.
    mapped: Option<Image>,
    target: ([u32; 2], vk::Format),
}

impl RenderTargets {
    pub(super) fn new(commands: &Commands, target: &Target, settings: &Settings) -> Result<Self> {
        let (gpu, samples) = (commands.gpu(), settings.samples);
        let size = settings.drawn_size(target.size);
        let mapped = || Image::new(gpu, ImageKind::Canvas, mapped_format(target.format), size);
        let last = if settings.has_bloom { BLOOM_LEVELS } else { 0 };
        let drawn = |format| Image::new(gpu, ImageKind::Samples(samples), format, size);
        let level = |level: u32| {
            Image::new(gpu, ImageKind::Canvas, HDR, size.map(|side| side.div_ceil(1 << level)))
        };
        Ok(Self {
            samples: (samples != vk::SampleCountFlags::TYPE_1).then(|| drawn(HDR)).transpose()?,
            depth: drawn(DEPTH)?,
            levels: (0..=last).map(level).collect::<Result<_>>()?,
            mapped: (size != target.size).then(mapped).transpose()?,
            target: (target.size, target.format),
        })
    }

    pub(super) fn is_for(&self, target: &Target) -> bool {
        self.target == (target.size, target.format)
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
        let last = self.levels.len() - 1;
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
        let light = &self.levels[0];
        commands.bind_pictures([light, self.levels.get(1).unwrap_or(light)], Filter::Clamped)?;
        let arguments = [finishing.is_linear(), 0, 0, 0];
        let mut fill = &finishing.tone_map;
        if let Some(mapped) = &self.mapped {
            commands.render(Attachment::Canvas(mapped), |commands| {
                commands.bind(&finishing.small_tone_map).arguments(arguments).draw(3, 1);
                Ok(())
            })?;
            commands.bind_pictures([mapped; 2], Filter::Clamped)?;
            fill = &finishing.stretch;
        }
        commands.render(Attachment::Target(target), |commands| {
            commands.bind(fill).arguments(arguments).draw(3, 1);
            draw(commands)
        })
    }
}
